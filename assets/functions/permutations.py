def orders(letters):
    if len(letters) <= 1:
        return [letters]
    found = []
    for i, first in enumerate(letters):
        rest = letters[:i] + letters[i + 1 :]
        for order in orders(rest):
            found.append(first + order)
    return found


if __name__ == "__main__":
    print(orders("abc"))
