def search(items, target):
    if not items:
        return False
    half = len(items) // 2
    if items[half] == target:
        return True
    if target < items[half]:
        return search(items[:half], target)
    return search(items[half + 1 :], target)


if __name__ == "__main__":
    print(search([2, 3, 5, 7, 11, 13, 17, 19], 13))
