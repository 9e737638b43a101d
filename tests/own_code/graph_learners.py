"""Searches on graphs as learners write them, each right."""

DIJKSTRA = """\
import heapq
def dijkstra(n, adj, source):
    dist = [float("inf")] * n
    dist[source], heap = 0, [(0, source)]
    while heap:
        d, u = heapq.heappop(heap)
        for v, w in adj[u]:
            if d + w < dist[v]:
                dist[v] = d + w
                heapq.heappush(heap, (d + w, v))
    return dist
"""

CLASS_BFS = """\
class Graph:
    def __init__(self):
        self.around = {}
    def add_edge(self, u, v):
        self.around.setdefault(u, []).append(v)
        self.around.setdefault(v, []).append(u)
    def bfs(self, start):
        queue, seen = [start], {start}
        while queue:
            node = queue.pop(0)
            print(node, end=" ")
            for to in self.around[node]:
                if to not in seen:
                    seen.add(to)
                    queue.append(to)
"""

GLOBAL_DFS = """\
graph = {"A": ["B", "C"], "B": ["A", "C"], "C": ["A", "B"]}
visited = []
def dfs(node):
    visited.append(node)
    for to in graph[node]:
        if to not in visited:
            dfs(to)
dfs("A")
"""

A_STAR = """\
import heapq
def a_star(graph, heuristics, start, goal):
    heap, done = [(heuristics[start], 0, [start])], set()
    while heap:
        f, g, path = heapq.heappop(heap)
        if path[-1] == goal:
            print("Path:", " -> ".join(path))
            print("Cost:", g)
            return
        if path[-1] not in done:
            done.add(path[-1])
            for to, cost in graph[path[-1]].items():
                heapq.heappush(heap, (g + cost + heuristics[to], g + cost, path + [to]))
    print("No path from", start, "to", goal)
"""

MATRIX = """\
class Network:
    def __init__(self, size):
        self.size, self.matrix = size, [[0] * size for row in range(size)]
    def dijkstra(self, src):
        dist, left = {src: 0}, set(range(self.size))
        while left:
            u = min(left & dist.keys(), key=dist.get)
            left.remove(u)
            for v, w in enumerate(self.matrix[u]):
                if w:
                    dist[v] = min(dist.get(v, 999), dist[u] + w)
        print("Vertex  Distance")
        for v in range(self.size):
            print(v, dist[v])
"""

EDGE_LIST = """\
def bellman_ford(edges, n, start):
    dist = [10**9] * (n + 1)
    dist[start] = 0
    for round in range(n - 1):
        for a, b, cost in edges:
            dist[b] = min(dist[b], dist[a] + cost)
    return dist[1:]
"""

NODE_OBJECTS = """\
class Node:
    def __init__(self, name):
        self.name, self.adjacent, self.visited = name, [], False
def depth_first(node):
    node.visited = True
    print("Visiting", node.name)
    for to in node.adjacent:
        if not to.visited:
            depth_first(to)
"""

VERTEX_OBJECTS = """\
class Vertex:
    def __init__(self, key):
        self.key, self.edges, self.distance = key, {}, float("inf")
class Graph:
    def __init__(self):
        self.vertices = {}
    def add_vertex(self, key):
        self.vertices[key] = Vertex(key)
    def get_vertex(self, key):
        return self.vertices[key]
    def add_edge(self, a, b, weight=1):
        self.vertices[a].edges[self.vertices[b]] = weight
def dijkstra(graph, start):
    start.distance, left = 0, list(graph.vertices.values())
    while left:
        left.remove(nearest := min(left, key=lambda each: each.distance))
        for to, weight in nearest.edges.items():
            to.distance = min(to.distance, nearest.distance + weight)
"""

NETWORKX = """\
import networkx as nx
def dijkstra(G, source):
    dist, left = {source: 0}, [source]
    while left:
        u = left.pop()
        for v in G.successors(u):
            if dist[u] + G[u][v]["weight"] < dist.get(v, float("inf")):
                dist[v] = dist[u] + G[u][v]["weight"]
                left.append(v)
    return dist
"""

TREE_DFS = """\
graph = {"A": ["B", "C"], "B": [], "C": []}
def dfs(node):
    print(node)
    for child in graph[node]:
        dfs(child)
"""

LISTING_DFS = """\
def dfs(graph, start, seen=None):
    seen, order = seen or {start}, [start]
    for to in graph[start]:
        if to not in seen:
            seen.add(to)
            order += dfs(graph, to, seen)
    return order
"""

PATHS_CLASS = """\
class Paths:
    def __init__(self, n, graph, source):
        self.routes, queue = {source: [int(source)]}, [source]
        for node in queue:
            for to in graph[node]:
                if to not in self.routes:
                    self.routes[to] = self.routes[node] + [to]
                    queue.append(to)
    def is_reachable(self, v):
        return v in self.routes
    def path_to(self, v):
        return self.routes[v]
"""

SCRIPT = """\
n, start = map(int, input().split())
graph = [[int(each) for each in input().split()] for node in range(n)]
steps = [-1] * n
steps[start] = 0
queue = [start]
while queue:
    current = queue.pop(0)
    for to in graph[current]:
        if steps[to] < 0:
            steps[to] = steps[current] + 1
            queue.append(to)
"""
