/** The routes for scripts and for the command line. Their paths and fields are public names. */
@NullMarked
package ocbridge.console.api;

import org.jspecify.annotations.NullMarked;
