/** What a person may change about a conversation between prompts, from whichever transport. */
@NullMarked
package ocbridge.common.control;

import org.jspecify.annotations.NullMarked;
