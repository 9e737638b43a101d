def queens(n, placed=()):
    if len(placed) == n:
        return 1
    ways = 0
    for column in range(n):
        rows = enumerate(placed[::-1], 1)
        if all(abs(column - c) not in (0, up) for up, c in rows):
            ways += queens(n, (*placed, column))
    return ways


if __name__ == "__main__":
    print(queens(4))
