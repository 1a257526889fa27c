/** Permissions and questions in a room: how they are shown, and how people answer them. */
@NullMarked
package ocbridge.matrix.request;

import org.jspecify.annotations.NullMarked;
