"""The uninformed searches, which use neither costs nor the goal's position."""

from collections import deque

from game.subjects.grid.model.fronts import NEVER, PAUSE_EVERY, UNREACHED, Leg, Steps, uint_array


def breadth_first(leg: Leg) -> Steps:
    front, depth = leg.forward, leg.forward.best_score
    frontier = deque([front.root])
    while frontier:
        node = frontier.popleft()
        if node == front.target:
            yield front.close(node)
            return
        for offset, _length in leg.graph.moves_from(node):
            neighbour = node + offset
            if depth[neighbour] == UNREACHED:
                front.reach(neighbour, node, depth[node] + 1)
                frontier.append(neighbour)
        yield front.close(node)


def depth_first(leg: Leg) -> Steps:
    """Searches depth first.

    A node's parent is the last node to push it, so the path is the route that the search took.
    """
    front, depth = leg.forward, leg.forward.best_score
    frontier = uint_array(front.root)
    while frontier:
        node = frontier.pop()
        if front.closed[node] != NEVER:
            if not len(frontier) % PAUSE_EVERY:
                yield None
            continue
        if node == front.target:
            yield front.close(node)
            return
        # Pushed last to first, so that the first neighbour is the first one taken.
        for offset, _length in reversed(leg.graph.moves_from(node)):
            neighbour = node + offset
            if front.closed[neighbour] == NEVER:
                front.reach(neighbour, node, depth[node] + 1)
                frontier.append(neighbour)
        yield front.close(node)
