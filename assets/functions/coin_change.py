def fewest(amount, coins):
    if amount == 0:
        return 0
    best = float("inf")
    for coin in coins:
        if coin <= amount:
            rest = fewest(amount - coin, coins)
            best = min(best, 1 + rest)
    return best


if __name__ == "__main__":
    print(fewest(6, [1, 3, 4]))
