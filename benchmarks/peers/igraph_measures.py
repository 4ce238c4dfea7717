"""The nine measures on igraph, with the shortcuts that a careful user of it would take."""

import igraph
import numpy as np

from benchmarks.peers.task import MEASURES

# Below this many nodes, folding trees costs more than it saves.
FOLD_FROM = 150
SOURCES_AT_ONCE = 256


def measures(nodes: int, edges: np.ndarray) -> list[float]:
    """`edges` are distinct directed pairs of different nodes, numbered from 0."""
    if not nodes:
        return [0] * len(MEASURES)
    graph = igraph.Graph(nodes, edges.tolist(), directed=True)
    weak = np.array(graph.connected_components("weak").membership)
    sizes = np.bincount(weak)
    largest = sizes.max()
    if len(edges) == nodes - len(sizes):  # A forest has no cycle or triangle.
        strong, clustering, core = [nodes, 1], 0.0, min(len(edges), 1)
        graph.to_undirected("each")
    else:
        strong_sizes = np.bincount(graph.connected_components("strong").membership)
        strong, core = [len(strong_sizes), strong_sizes.max()], max(graph.coreness())
        graph.to_undirected("collapse")
        clustering = _directed_clustering(graph, edges)
    if largest <= 2:
        diameter = mean_distance = largest - 1
    else:
        tied = (np.flatnonzero(weak == each).tolist() for each in np.flatnonzero(sizes == largest))
        diameter, mean_distance = max(_distances(graph.induced_subgraph(each)) for each in tied)
    density = len(edges) / max(nodes * (nodes - 1), 1)
    return [*strong, len(sizes), largest, diameter, clustering, core, density, mean_distance]


def _directed_clustering(undirected: igraph.Graph, edges: np.ndarray) -> float:
    """igraph's clustering is undirected, so weigh its triangles by the directions of each side."""
    triangles = np.array(undirected.list_triangles())
    if not len(triangles):
        return 0.0
    nodes = undirected.vcount()
    both_ways = np.concatenate([edges @ (nodes, 1), edges @ (1, nodes)])
    pairs, directions = np.unique(both_ways, return_counts=True)
    sides = pairs.searchsorted(triangles * nodes + np.roll(triangles, 1, axis=1))
    closed = np.bincount(triangles.ravel(), directions[sides].prod(axis=1).repeat(3), nodes)
    degree = np.bincount(edges.ravel(), minlength=nodes)
    mutual = degree - np.array(undirected.degree())
    return float((closed / np.maximum(degree * (degree - 1) - 2 * mutual, 1)).mean())


def _distances(component: igraph.Graph) -> tuple[float, float]:
    """Diameter and mean distance, from one search per node that is on no pendant tree."""
    nodes = component.vcount()
    if nodes < FOLD_FROM:
        pairs = [count for _, _, count in component.path_length_hist(directed=False).bins()]
        return len(pairs), sum(d * count for d, count in enumerate(pairs, 1)) / sum(pairs)
    core, weight, height, total, diameter = _fold_trees(component)
    inner = component.induced_subgraph(core.tolist(), "copy_and_delete")
    for start in range(0, len(core) - 1, SOURCES_AT_ONCE):
        # igraph hands distances over as lists, which is slow, so ask for each pair once.
        sources = range(len(core))[start : start + SOURCES_AT_ONCE]
        later = np.triu(np.array(inner.distances(sources, range(start, len(core))), float))
        total += weight[sources] @ later @ weight[start:]
        farthest = (later + height[start:]).max(axis=1, where=later > 0, initial=-nodes)
        diameter = max(diameter, (farthest + height[sources]).max())
    return diameter, 2 * total / (nodes * (nodes - 1))


def _fold_trees(component: igraph.Graph) -> tuple[np.ndarray, np.ndarray, np.ndarray, float, float]:
    """The core, the nodes and depth that hang on each of its nodes, and the trees' own paths."""
    nodes = component.vcount()
    coreness = np.array(component.coreness())
    in_core = coreness > 1
    root = int(coreness.argmax())
    in_core[root] = True
    order, starts, parents = map(np.array, component.bfs(root))
    weight, height = np.ones(nodes), np.zeros(nodes)
    total = diameter = 0.0
    for level in reversed(np.split(order, starts[1:-1])):
        level = level[~in_core[level]]
        if not len(level):
            continue
        level = level[np.argsort(-height[level])]
        parent, reach = parents[level], height[level] + 1
        total += weight[level] @ (nodes - weight[level])
        np.add.at(weight, parent, weight[level])
        tallest = np.unique(parent, return_index=True)[1]
        height[parent[tallest]] = reach[tallest]
        through_parent = np.delete(reach + height[parent], tallest)
        diameter = max(diameter, reach[0], through_parent.max(initial=0))
    return np.flatnonzero(in_core), weight[in_core], height[in_core], total, diameter
