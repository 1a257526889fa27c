/** Time and threads, injected so that tests need neither. */
@NullMarked
package ocbridge.common.schedule;

import org.jspecify.annotations.NullMarked;
