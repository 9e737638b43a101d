from collections import deque


def search(graph, start, goal):
    """Return the path from start to goal as a list of (x, y) cells, or None."""
    # graph.neighbors(cell) gives the cells that are one move away.
    # graph.cost(a, b) gives the cost of that move. This search does not use it yet.
    came_from = {start: None}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return route(came_from, goal)
        for neighbor in graph.neighbors(cell):
            if neighbor not in came_from:
                came_from[neighbor] = cell
                queue.append(neighbor)
    return None


def route(came_from, cell):
    path = []
    while cell is not None:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]
