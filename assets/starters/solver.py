def hanoi(n, source, spare, target):
    """Print how n disks go from source to target."""
    if n == 0:
        return
    # 1. Add a call: the smaller disks go to spare.
    print(source, "->", target)
    # 2. Add a call: the smaller disks go to target.
