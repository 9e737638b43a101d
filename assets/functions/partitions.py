def ways(n, m):
    if n == 0:
        return 1
    if n < 0 or m == 0:
        return 0
    with_m = ways(n - m, m)
    without_m = ways(n, m - 1)
    return with_m + without_m


if __name__ == "__main__":
    print(ways(5, 3))
