/** The pages, and the pieces of them that a browser fetches again and again. The server renders them all. */
@NullMarked
package ocbridge.console.page;

import org.jspecify.annotations.NullMarked;
