/** The pages on which the admin reviews a conversation's changes, and finds its earlier sessions. */
@NullMarked
package ocbridge.console.review;

import org.jspecify.annotations.NullMarked;
