/** Text utilities: truncation, JSON, Markdown, hashes and media types. */
@NullMarked
package ocbridge.common.text;

import org.jspecify.annotations.NullMarked;
