def knapsack(weights, values, limit):
    n = len(weights)
    best = [[0] * (limit + 1) for _ in range(n + 1)]
    for i in range(1, n + 1):
        weight, value = weights[i - 1], values[i - 1]
        for room in range(1, limit + 1):
            if weight > room:
                best[i][room] = best[i - 1][room]
            else:
                taken = best[i - 1][room - weight] + value
                best[i][room] = max(best[i - 1][room], taken)
    chosen, room = [], limit
    for i in range(n, 0, -1):
        if best[i][room] != best[i - 1][room]:
            chosen.append(i - 1)
            room -= weights[i - 1]
    return chosen[::-1]


if __name__ == "__main__":
    print(knapsack([1, 3, 4, 5], [1, 4, 5, 7], 7))
