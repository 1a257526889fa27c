/** What {@code scripts/bench} runs. {@code docs/performance.md} has the method. */
@NullMarked
package ocbridge.e2e.bench;

import org.jspecify.annotations.NullMarked;
