/** Who does something to a conversation. */
@NullMarked
package ocbridge.common.actor;

import org.jspecify.annotations.NullMarked;
