package hbsm4;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;

/** The upper rows of one tree, from which its authentication paths are read. None is secret. */
final class Nodes {
    private static final int MOST_KEPT_LEVELS = 16; // 4 MiB with n = 256
    private static final int LEAST_TASK_HEIGHT = 4; // sixteen leaves fill the widest vector unit
    private static final int TASK_BITS = 6;

    /** One tree of a key. */
    record Place(Variant variant, byte[] seeds, int layer, long tree) {
        int height() {
            return variant.height(layer);
        }

        int keptHeight() {
            return Math.max(0, height() - MOST_KEPT_LEVELS);
        }

        int keptBytes() {
            return variant.n() << height() - keptHeight();
        }

        byte[] row(int height, int first, int count) {
            return Native.row(variant.numbers(), seeds, layer, tree, height, first, count);
        }
    }

    final Place place;
    final ByteBuffer rows; // direct, so that the library reads it in place

    Nodes(Place place, byte[] lowestRow) {
        this.place = place;
        byte[] all = Native.rowsAbove(place.variant.numbers(), place.seeds, place.layer, place.tree,
                place.keptHeight(), 0, lowestRow);
        rows = ByteBuffer.allocateDirect(all.length).put(all);
    }

    static Nodes build(Place place, int threads) {
        int taskHeight = Math.min(place.height(),
                Math.max(LEAST_TASK_HEIGHT, place.height() - TASK_BITS));
        int tasks = 1 << place.height() - taskHeight;
        int count = 1 << taskHeight - place.keptHeight();
        byte[] row = new byte[place.keptBytes()];
        AtomicInteger next = new AtomicInteger();
        Runnable work = () -> {
            for (int task; (task = next.getAndIncrement()) < tasks;) {
                byte[] nodes = place.row(place.keptHeight(), task * count, count);
                System.arraycopy(nodes, 0, row, task * nodes.length, nodes.length);
            }
        };
        List<CompletableFuture<Void>> helpers = new ArrayList<>();
        for (int helper = 1; helper < Math.min(threads, tasks); helper++) {
            helpers.add(CompletableFuture.runAsync(work, task -> new Thread(task, "hbsm4").start()));
        }
        work.run();
        helpers.forEach(CompletableFuture::join);
        return new Nodes(place, row);
    }

    private byte[] bytes(int offset, int length) {
        byte[] bytes = new byte[length];
        rows.get(offset, bytes);
        return bytes;
    }

    byte[] lowestRow() {
        return bytes(0, place.keptBytes());
    }

    byte[] root() {
        return bytes(rows.capacity() - place.variant.n(), place.variant.n());
    }
}
