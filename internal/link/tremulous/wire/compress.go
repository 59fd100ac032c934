package wire

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// node is a leaf or a branch of the adaptive Huffman tree.
type node struct {
	parent   *node
	children [2]*node
	weight   int
	rank     int // its place in tree.ranked
}

// tree is the adaptive code that only the connect request uses.
type tree struct {
	ranked []*node // from the lowest rank, which is always the escape leaf
	leaves [256]*node
}

// compress codes text as its length and an adaptive Huffman stream.
func compress(text string) []byte {
	t := tree{ranked: []*node{{}}}
	var w Writer
	for _, c := range []byte(text) {
		if leaf := t.leaves[c]; leaf != nil {
			leaf.writePath(&w)
			t.raise(leaf)
			continue
		}
		t.ranked[0].writePath(&w)
		w.raw(uint32(bits.Reverse8(c)), 8)
		t.add(c)
	}
	return append(binary.BigEndian.AppendUint16(nil, uint16(len(text))), w.Bytes()...)
}

// side is 0 for a left child and 1 for a right one.
func (n *node) side() int { return slices.Index(n.parent.children[:], n) }

func (n *node) writePath(w *Writer) {
	if n.parent != nil {
		n.parent.writePath(w)
		w.Flag(n.side() == 1)
	}
}

// add splits the escape leaf to make room for a new byte.
func (t *tree) add(c byte) {
	escape, leaf := t.ranked[0], &node{weight: 1}
	branch := &node{parent: escape.parent, children: [2]*node{escape, leaf}, weight: 1}
	if escape.parent != nil {
		escape.parent.children[escape.side()] = branch
	}
	escape.parent, leaf.parent, t.leaves[c] = branch, branch, leaf
	t.ranked = slices.Insert(t.ranked, 1, leaf, branch)
	for rank, n := range t.ranked {
		n.rank = rank
	}
	if branch.parent != nil {
		t.raise(branch.parent)
	}
}

// raise adds one to the weight of n and its ancestors, keeping the ranks in order of weight.
func (t *tree) raise(n *node) {
	leader := n
	for leader.rank+1 < len(t.ranked) && t.ranked[leader.rank+1].weight == n.weight {
		leader = t.ranked[leader.rank+1]
	}
	if leader != n {
		t.swapRanks(n, leader)
		if leader != n.parent {
			swapSubtrees(n, leader)
		}
	}
	n.weight++
	if n.parent != nil {
		t.raise(n.parent)
		if n.parent.rank == n.rank-1 {
			t.swapRanks(n, n.parent)
		}
	}
}

func (t *tree) swapRanks(a, b *node) {
	a.rank, b.rank = b.rank, a.rank
	t.ranked[a.rank], t.ranked[b.rank] = a, b
}

func swapSubtrees(a, b *node) {
	sideA, sideB := a.side(), b.side()
	a.parent.children[sideA], b.parent.children[sideB] = b, a
	a.parent, b.parent = b.parent, a.parent
}
