def distance(a, b):
    m, n = len(a), len(b)
    dp = [[i + j if i * j == 0 else 0 for j in range(n + 1)] for i in range(m + 1)]
    for i in range(1, m + 1):
        for j in range(1, n + 1):
            change = dp[i - 1][j - 1] + (a[i - 1] != b[j - 1])
            remove = dp[i - 1][j] + 1
            insert = dp[i][j - 1] + 1
            dp[i][j] = min(change, remove, insert)
    return dp[m][n]


if __name__ == "__main__":
    print(distance("kitten", "sitting"))
