def subsets(letters, taken=""):
    if not letters:
        return [taken]
    first, rest = letters[0], letters[1:]
    left_out = subsets(rest, taken)
    kept = subsets(rest, taken + first)
    return left_out + kept


if __name__ == "__main__":
    print(subsets("abc"))
