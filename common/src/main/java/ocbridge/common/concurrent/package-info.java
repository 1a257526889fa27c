/** Time and threads, injected so that tests need neither. */
@NullMarked
package ocbridge.common.concurrent;

import org.jspecify.annotations.NullMarked;
