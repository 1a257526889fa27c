/** The turtles' own tokens: the proxy checks them, and the admin issues them. */
@NullMarked
package ocbridge.common.token;

import org.jspecify.annotations.NullMarked;
