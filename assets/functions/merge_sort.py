from heapq import merge


def sort(items):
    if len(items) <= 1:
        return items
    half = len(items) // 2
    left = sort(items[:half])
    right = sort(items[half:])
    return list(merge(left, right))


if __name__ == "__main__":
    print(sort([5, 2, 8, 1, 9, 3]))
