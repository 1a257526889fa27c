package ocbridge.common.agent;

import java.util.Optional;

public record ModelRef(String provider, String model) {
    /** From {@code provider/model}. The model's own name may hold more slashes. */
    public static Optional<ModelRef> parse(String name) {
        String[] parts = name.split("/", 2);
        return parts.length == 2 && !parts[0].isBlank() && !parts[1].isBlank()
                ? Optional.of(new ModelRef(parts[0], parts[1]))
                : Optional.empty();
    }

    @Override
    public String toString() {
        return provider + "/" + model;
    }
}
