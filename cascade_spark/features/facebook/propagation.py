"""The potential propagation graphs of many posts at once, and when each part joins."""

from typing import NamedTuple

import numba
import numpy as np

from cascade_spark.features.facebook.activity import LATE, PAGE, Activity

NEVER = LATE + 1


class Graphs(NamedTuple):
    """Nodes and edges are numbered through all posts, in order of post. A page is its first node.

    An edge is a friendship edge from `friend_step` until `interaction_step`. Either can be NEVER.
    """

    node_starts: np.ndarray
    node_post: np.ndarray
    node_step: np.ndarray
    low: np.ndarray
    high: np.ndarray
    friend_step: np.ndarray
    interaction_step: np.ndarray


def propagation_graphs(activity: Activity) -> Graphs:
    events = activity.events
    identified = events["user"].to_numpy() >= 0
    post, user, target, step = (
        events[name].to_numpy()[identified] for name in ("post", "user", "target", "step")
    )
    posts, width = len(activity.posts), len(activity.users) + 1
    pages = np.arange(posts) * width
    nodes, actor = np.unique(np.append(pages[post] + user - PAGE, pages), return_inverse=True)
    node_starts = np.append(actor[len(post) :], len(nodes))
    actor, acted_on = actor[: len(post)], nodes.searchsorted(pages[post] + target - PAGE)
    node_post, node_user = nodes // width, nodes % width + PAGE

    node_step = np.where(node_user == PAGE, 1, LATE)
    np.minimum.at(node_step, actor, step)
    np.minimum.at(node_step, acted_on, step)

    one, other = _friend_pairs(node_starts, node_user, activity.friend_starts, activity.friends)
    joins = actor != acted_on
    ends = np.append(one, actor[joins]), np.append(other, acted_on[joins])
    pairs = np.minimum(*ends) * len(nodes) + np.maximum(*ends)
    edges, edge = np.unique(pairs, return_inverse=True)
    friend_step, interaction_step = np.full((2, len(edges)), NEVER)
    friend_step[edge[: len(one)]] = np.maximum(node_step[one], node_step[other])
    np.minimum.at(interaction_step, edge[len(one) :], step[joins])
    low, high = np.divmod(edges, len(nodes))
    return Graphs(node_starts, node_post, node_step, low, high, friend_step, interaction_step)


@numba.njit(cache=True)
def _friend_pairs(
    node_starts: np.ndarray, node_user: np.ndarray, friend_starts: np.ndarray, friends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Nodes of one post who are friends. It walks friend lists, never pairs of a post's users."""
    node_of = np.full(len(friend_starts), -1, np.int32)
    one, other = [], []
    for post in range(len(node_starts) - 1):
        first, end = node_starts[post] + 1, node_starts[post + 1]
        for node in range(first, end):
            node_of[node_user[node]] = node
        for node in range(first, end):
            user = node_user[node]
            for friend in friends[friend_starts[user] : friend_starts[user + 1]]:
                # What an earlier post left in `node_of` is below `first`.
                if node_of[friend] >= first:
                    one.append(node)
                    other.append(node_of[friend])
    return np.array(one, np.int64), np.array(other, np.int64)


def running_counts(graphs: Graphs) -> np.ndarray:
    """Nodes, edges and friendship edges, by post, at steps 1 to 96 and then in the final graph."""
    posts, edge_post = len(graphs.node_starts) - 1, graphs.node_post[graphs.low]

    def so_far(post: np.ndarray, step: np.ndarray) -> np.ndarray:
        joining = np.bincount(post * (NEVER + 1) + step, minlength=posts * (NEVER + 1))
        return joining.reshape(posts, NEVER + 1).cumsum(axis=1)[:, 1:NEVER]

    edges = so_far(edge_post, np.minimum(graphs.friend_step, graphs.interaction_step))
    friendships = edges - so_far(edge_post, graphs.interaction_step)
    return np.stack([so_far(graphs.node_post, graphs.node_step), edges, friendships])
