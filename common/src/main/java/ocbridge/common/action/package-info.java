/** All that a person can do to a conversation, and see of it. Transports and features reach the core only through here. */
@NullMarked
package ocbridge.common.action;

import org.jspecify.annotations.NullMarked;
