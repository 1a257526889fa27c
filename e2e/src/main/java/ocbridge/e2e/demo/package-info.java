/** A conversation from a room and from a turtle, with no account anywhere. */
@NullMarked
package ocbridge.e2e.demo;

import org.jspecify.annotations.NullMarked;
