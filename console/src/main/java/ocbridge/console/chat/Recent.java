package ocbridge.console.chat;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;

/** A bounded map that drops what was used least recently. */
final class Recent<K, V> {
    private final Map<K, V> values = new LinkedHashMap<>(16, 0.75f, true);
    private final int maxWeight;
    private final ToIntFunction<V> weigher;
    private long weight;

    Recent(int maxSize) {
        this(maxSize, value -> 1);
    }

    Recent(int maxWeight, ToIntFunction<V> weigher) {
        this.maxWeight = maxWeight;
        this.weigher = weigher;
    }

    synchronized Optional<V> find(K key) {
        return Optional.ofNullable(values.get(key));
    }

    synchronized V findOrAdd(K key, Supplier<V> maker) {
        V value = find(key).orElseGet(maker);
        put(key, value);
        return value;
    }

    synchronized void put(K key, V value) {
        V replaced = values.put(key, value);
        weight += weigher.applyAsInt(value) - (replaced == null ? 0 : weigher.applyAsInt(replaced));
        for (Iterator<V> oldest = values.values().iterator(); weight > maxWeight; oldest.remove()) {
            weight -= weigher.applyAsInt(oldest.next());
        }
    }
}
