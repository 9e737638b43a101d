def hanoi(n, source, spare, target):
    if n > 1:
        hanoi(n - 1, source, target, spare)
    print(f"Disk {n}: {source} to {target}")
    if n > 1:
        hanoi(n - 1, spare, source, target)


if __name__ == "__main__":
    hanoi(3, "A", "B", "C")
