from collections import deque


def search(graph, start, goal):
    """Return the path as a list of (x, y), or None."""
    # graph.neighbors(cell): the cells one move away.
    # graph.cost(a, b): that move's cost. Not used yet.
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
