/** The homeserver as the bridge sees it, in our own types. Event content travels as JSON text. */
@NullMarked
package ocbridge.matrix.client;

import org.jspecify.annotations.NullMarked;
