package ocbridge.matrix.trixnity

import kotlinx.serialization.json.Json
import kotlinx.serialization.json.JsonArray
import kotlinx.serialization.json.JsonObject
import kotlinx.serialization.json.JsonPrimitive
import kotlinx.serialization.json.longOrNull

// Anyone can put anything in an event, so a field of the wrong type reads as absent.

internal val NO_FIELDS = JsonObject(emptyMap())

internal fun parseObject(json: String): JsonObject? =
    runCatching { Json.parseToJsonElement(limitDepth(json)) }.getOrNull() as? JsonObject

private const val MAX_DEPTH = 64

/** Deeper values become null. The parser recurses, so one stranger's event could fail every sync that holds it. */
private fun limitDepth(json: String): String {
    val kept = StringBuilder(json.length)
    var depth = 0
    var inString = false
    var escaped = false
    for (character in json) {
        if (!inString && character in "[{" && ++depth == MAX_DEPTH + 1) kept.append("null")
        if (depth <= MAX_DEPTH) kept.append(character)
        if (!inString && character in "]}") depth--
        if (character == '"' && !escaped) inString = !inString
        escaped = character == '\\' && !escaped
    }
    return kept.toString()
}

internal fun JsonObject.at(vararg path: String): JsonObject =
    path.fold(this) { parent, name -> parent[name] as? JsonObject ?: NO_FIELDS }

internal fun JsonObject.text(name: String): String? = (this[name] as? JsonPrimitive)?.takeIf { it.isString }?.content

internal fun JsonObject.number(name: String): Long? = (this[name] as? JsonPrimitive)?.longOrNull

internal fun JsonObject.objects(name: String): List<JsonObject> =
    (this[name] as? JsonArray).orEmpty().filterIsInstance<JsonObject>()

internal fun JsonObject.only(vararg names: String): JsonObject = JsonObject(filterKeys { it in names })

internal fun textFields(vararg fields: Pair<String, String>): JsonObject =
    JsonObject(fields.associate { (name, value) -> name to JsonPrimitive(value) })
