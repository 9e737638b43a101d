def sort(items):
    if len(items) <= 1:
        return items
    pivot, *rest = items
    low = [x for x in rest if x < pivot]
    high = [x for x in rest if x >= pivot]
    return [*sort(low), pivot, *sort(high)]


if __name__ == "__main__":
    print(sort([5, 2, 8, 1, 9, 3, 7]))
