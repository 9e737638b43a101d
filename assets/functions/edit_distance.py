def distance(a, b):
    m, n = len(a), len(b)
    dp = [[i] + [0] * n for i in range(m + 1)]
    dp[0] = list(range(n + 1))
    for i in range(1, m + 1):
        for j in range(1, n + 1):
            differ = a[i - 1] != b[j - 1]
            change = dp[i - 1][j - 1] + differ
            remove = dp[i - 1][j] + 1
            insert = dp[i][j - 1] + 1
            dp[i][j] = min(change, remove, insert)
    return dp[m][n]


if __name__ == "__main__":
    print(distance("kitten", "sitting"))
