def hanoi(n, source, spare, target):
    """Print the moves that take n disks from source to target."""
    if n == 0:
        return
    # 1. Move the n - 1 smaller disks to the spare peg. Add that call here.
    print(source, "->", target)
    # 2. Move the smaller disks on top of this disk. Add that call here.
