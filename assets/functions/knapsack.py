def pack(weights, values, limit):
    n = len(weights)
    best = [[0] * (limit + 1) for _ in range(n + 1)]
    for i in range(1, n + 1):
        w, v = weights[i - 1], values[i - 1]
        for j in range(1, limit + 1):
            without = best[i - 1][j]
            taken = 0
            if w <= j:
                taken = best[i - 1][j - w] + v
            best[i][j] = max(without, taken)
    chosen, j = [], limit
    for i in range(n, 0, -1):
        if best[i][j] != best[i - 1][j]:
            chosen.append(i - 1)
            j -= weights[i - 1]
    return chosen[::-1]


if __name__ == "__main__":
    print(pack([1, 3, 4], [2, 5, 6], 6))
