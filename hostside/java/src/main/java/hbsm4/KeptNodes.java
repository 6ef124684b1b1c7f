package hbsm4;

import java.io.IOException;
import java.nio.ByteBuffer;

/** Each layer's nodes: in memory, in the store, or built anew. The library checks what it gets. */
final class KeptNodes {
    private static final System.Logger LOG = System.getLogger("hbsm4");

    private final Variant variant;
    private final byte[] seeds;
    private final int threads;
    private final Nodes[] nodes;
    private StateStore store;

    KeptNodes(Variant variant, byte[] seeds, int threads) {
        this.variant = variant;
        this.seeds = seeds;
        this.threads = threads;
        nodes = new Nodes[variant.layers()];
    }

    Nodes build(int layer, long tree) {
        nodes[layer] = Nodes.build(new Nodes.Place(variant, seeds, layer, tree), threads);
        return nodes[layer];
    }

    void keepIn(StateStore bound) {
        store = bound;
        for (Nodes built : nodes) {
            keep(built);
        }
    }

    /** Called from C. Null if it may not build, and none are at hand. */
    ByteBuffer rows(int layer, long tree, boolean builds, boolean keeps) {
        if (builds) {
            Nodes built = build(layer, tree);
            keep(keeps ? built : null);
        } else if (nodes[layer] == null || nodes[layer].place.tree() != tree) {
            nodes[layer] = stored(new Nodes.Place(variant, seeds, layer, tree));
        }
        return nodes[layer] == null ? null : nodes[layer].rows;
    }

    private Nodes stored(Nodes.Place place) {
        try {
            byte[] row = store.readNodes(place.layer());
            return row != null && row.length == place.keptBytes() ? new Nodes(place, row) : null;
        } catch (IOException error) {
            LOG.log(System.Logger.Level.WARNING, "cannot read tree nodes: {0}", error.toString());
            return null;
        }
    }

    /** Failing here only costs time later. */
    private void keep(Nodes built) {
        try {
            if (built != null) {
                store.writeNodes(built.place.layer(), built.lowestRow());
            }
        } catch (IOException error) {
            LOG.log(System.Logger.Level.WARNING, "cannot keep tree nodes: {0}", error.toString());
        }
    }
}
