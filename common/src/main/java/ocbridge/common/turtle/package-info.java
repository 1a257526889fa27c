/** Lets an agent drive a turtle: who holds which turtle, and the orders that pass between them, each carried out at most once. */
@NullMarked
package ocbridge.common.turtle;

import org.jspecify.annotations.NullMarked;
