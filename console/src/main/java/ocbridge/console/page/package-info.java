/** The pages, and the fragments that the browser polls. The server renders them all. */
@NullMarked
package ocbridge.console.page;

import org.jspecify.annotations.NullMarked;
