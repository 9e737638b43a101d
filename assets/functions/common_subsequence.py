def by_table(a, b):
    m, n = len(a), len(b)
    dp = [[0] * (n + 1) for _ in range(m + 1)]
    for i in range(1, m + 1):
        for j in range(1, n + 1):
            if a[i - 1] == b[j - 1]:
                dp[i][j] = dp[i - 1][j - 1] + 1
            else:
                up, left = dp[i - 1][j], dp[i][j - 1]
                dp[i][j] = max(up, left)
    return dp[m][n]


def by_memo(a, b):
    memo = {}

    def lcs(i, j):
        if i == 0 or j == 0:
            return 0
        if (i, j) not in memo:
            if a[i - 1] == b[j - 1]:
                memo[i, j] = lcs(i - 1, j - 1) + 1
            else:
                up, left = lcs(i - 1, j), lcs(i, j - 1)
                memo[i, j] = max(up, left)
        return memo[i, j]

    return lcs(len(a), len(b))


def by_recursion(a, b):
    if not a or not b:
        return 0
    if a[-1] == b[-1]:
        return by_recursion(a[:-1], b[:-1]) + 1
    up = by_recursion(a[:-1], b)
    left = by_recursion(a, b[:-1])
    return max(up, left)


if __name__ == "__main__":
    print(by_table("STONE", "TOWN"))
    print(by_memo("STONE", "TOWN"))
    print(by_recursion("STONE", "TOWN"))
