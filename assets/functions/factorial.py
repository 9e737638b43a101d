def factorial(n):
    if n <= 1:
        return 1
    smaller = factorial(n - 1)
    return n * smaller


if __name__ == "__main__":
    print(factorial(5))
