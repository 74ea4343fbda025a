#include "core/exchange/built_in_help.h"

#include "core/base/text.h"

namespace nerve {
namespace {

constexpr BuiltInFunction functions[] = {
    {"if", "test, then, otherwise", "", "value", "One of two values, by a test. Only that one is evaluated."},
    {"exists", "value", "", "bool", "Whether the value is not absent."},
    {"if_declared", "name", "", "value", "The name's value, or absent if the project has no such name; for presets."},
    {"min", "a, b, …", "table, number", "number",
     "The lowest of some numbers, absent if any is; or of a table's rows, absent without any."},
    {"max", "a, b, …", "table, number", "number",
     "The highest of some numbers, absent if any is; or of a table's rows, absent without any."},
    {"mean", "a, b, …", "table, number", "number",
     "The mean of those numbers, or rows, that have a value; absent without any."},
    {"clamp", "x, low, high", "", "number", "The number, kept between two limits; absent if any of the three is."},
    {"abs", "x", "", "number", "The number without its sign."},
    {"sign", "x", "", "number", "-1, 0 or 1, as the number is negative, zero or positive."},
    {"floor", "x", "", "number", "The number, rounded down."},
    {"ceil", "x", "", "number", "The number, rounded up."},
    {"round", "x", "", "number", "The nearest whole number."},
    {"sqrt", "x", "", "number", "The square root; absent for a negative number."},
    {"exp", "x", "", "number", "e to the power of the number."},
    {"log", "x", "", "number", "The natural logarithm."},
    {"sin", "radians", "", "number", "The sine of an angle."},
    {"cos", "radians", "", "number", "The cosine of an angle."},
    {"pow", "base, exponent", "", "number", "One number to the power of another."},
    {"atan2", "y, x", "", "number", "The angle of a direction, in radians."},
    {"harmonic", "x", "", "number",
     "1 + 1/2 + … + 1/x, with straight lines between whole numbers; c * harmonic(x / c) is a soft cap."},
    {"random", "low, high", "", "number",
     "A random number from low up to but not including high, out of the agent's own stream. Only in assignments, and "
     "in what is emitted, posted or spawned."},
    {"vec", "x, y, [z]", "", "vector", "A vector from its parts."},
    {"length", "vector", "", "number", "How long the vector is."},
    {"dot", "vector, vector", "", "number", "The dot product."},
    {"cross", "vector, vector", "", "vector", "The cross product."},
    {"normalize", "vector", "", "vector", "The same direction with a length of 1; absent for a length of 0."},
    {"flat", "vector", "", "vector", "The vector without its height, by the project's up axis."},
    {"distance", "from, to", "", "number",
     "How far apart two positions are, by the project's or scenario's kind of distance."},
    {"tags", "member, …", "", "set", "A set of those members."},
    {"claimed", "claim, [key]", "", "number", "How many others hold that claim."},
    {"count", "", "table, [test]", "number", "How many rows there are, as in count(hostiles where distance < 5)."},
    {"any", "", "table, [test]", "bool", "Whether there is a row that passes."},
    {"all", "", "table, test", "bool", "Whether every row passes; true without rows."},
    {"sum", "", "table, number", "number", "The sum over the rows; 0 without any."},
    {"best", "", "table, number", "row", "The first row with the highest number; absent without any."},
    {"least", "", "table, number", "row", "The first row with the lowest number; absent without any."},
    {"first", "", "table, [test]", "row", "The first row that passes; absent without any."},
    {"ring", "centre, radius, count", "", "places", "Places on a circle."},
    {"grid", "centre, radius, spacing, [height_step]", "", "places", "Places at even steps around a centre."},
};

constexpr BuiltInOperator operators[] = {
    {1, "or", "a or b", "True if either side is. It stops at the first that is."},
    {2, "and", "a and b", "True if both sides are. It stops at the first that is not."},
    {3, "not", "not a", "The opposite of a test."},
    {4, "==", "a == b", "Whether the sides are equal. With an absent side it is false, except for x == none."},
    {4, "!=", "a != b", "Whether the sides differ; the opposite of ==."},
    {4, "<", "a < b", "Whether the left side is less. With an absent side it is false."},
    {4, "<=", "a <= b", "Whether the left side is less or equal. With an absent side it is false."},
    {4, ">", "a > b", "Whether the left side is greater. With an absent side it is false."},
    {4, ">=", "a >= b", "Whether the left side is greater or equal. With an absent side it is false."},
    {4, "has", "a has b", "Whether the set on the left holds the members on the right."},
    {5, "??", "a ?? b", "The left side, or the right if that is absent."},
    {6, "+", "a + b", "The sum of two numbers or vectors."},
    {6, "-", "a - b", "The difference of two numbers or vectors; before one alone, its opposite."},
    {7, "*", "a * b", "The product of two numbers, or a vector scaled by one."},
    {7, "/", "a / b", "The quotient of two numbers, or a vector divided by one."},
    {7, "%", "a % b", "The remainder, with the sign of the divisor."},
    {8, "-", "-a", "The opposite of a number or a vector."},
    {9, "^", "a ^ b", "The left side to the power of the right. It groups to the right, and -2^2 is -4."},
};

constexpr BuiltInName names[] = {
    {"word", "true", "Yes."},
    {"word", "false", "No."},
    {"word", "none", "The absent value."},
    {"word", "it", "The current row itself."},
    {"word", "previous", "This formula's value at the last tick; absent at first."},
    {"word", "rows", "The rows of the assessment."},
    {"word", "in", "Names the row, as in sum(h in hostiles, h.health)."},
    {"word", "where", "Keeps only the rows that pass a test."},

    {"agent", "self", "The agent itself. Inside a summary, self.health is its own."},
    {"agent", "position", "Where it is."},
    {"agent", "facing", "The direction in which it looks."},
    {"agent", "team", "The team that it belongs to."},
    {"agent", "alive", "Whether it lives."},
    {"agent", "time", "The game's time."},
    {"agent", "dt", "The time that has passed since this agent's last tick."},
    {"agent", "props", "All that the agent believes of others, a row for each."},
    {"agent", "hostiles", "The enemies that it believes alive."},
    {"agent", "friends", "The friends that it believes alive."},
    {"agent", "neutrals", "The neutrals that it believes alive."},
    {"agent", "stimuli", "Its props of things with no known source, such as a noise."},
    {"agent", "members", "The members of this team brain."},
    {"agent", "squad", "The team brain that it belongs to."},
    {"agent", "failure_reason", "Why its last failed action failed."},
    {"agent", "jobs", "Its queue of jobs."},
    {"agent", "refused_jobs", "How many jobs it has refused."},
    {"agent", "sight_range", "The range of its longest cone."},
    {"agent", "evicted_props", "How many props found no room so far."},

    {"prop", "id", "The entity that the prop is about."},
    {"prop", "distance", "How far away it is believed to be."},
    {"prop", "faction", "Whether it is a friend, an enemy or neutral."},
    {"prop", "salience", "How much attention it deserves."},
    {"prop", "status", "How sure the agent is of it."},
    {"prop", "status_time", "How long it has had that status."},
    {"prop", "in_view", "Whether it is seen now, acknowledged or not."},
    {"prop", "last_seen", "When it was last seen."},
    {"prop", "last_heard", "When it was last heard."},
    {"prop", "call", "The last event that it called out."},
    {"prop", "call_time", "When it last called out."},
    {"prop", "flags", "How it is perceived; test with has, as in flags has heard."},

    {"query", "line_of_sight", "Whether nothing blocks the view between two positions."},
    {"query", "walls_between", "How much wall lies between two positions."},
    {"place", "at", "Where the place is."},
    {"place", "focus", "The point that the search is about."},
    {"vector", "x", "The first part of the vector."},
    {"vector", "y", "The second part of the vector."},
    {"vector", "z", "The third part of the vector."},
    {"jobs", "name", "Which job it is."},
    {"jobs", "priority", "The priority that it was posted with."},
    {"jobs", "posted_at", "When it was posted."},
    {"jobs", "started", "Whether work on it has begun."},

    {"Faction", "friend", "Of its own team or an allied one."},
    {"Faction", "enemy", "Of a team that is its enemy."},
    {"Faction", "neutral", "Neither a friend nor an enemy."},
    {"Status", "unacknowledged", "In view, but not made out yet."},
    {"Status", "acknowledged", "Seen and made out."},
    {"Status", "assumed", "Out of view, and believed to be where it was."},
    {"Status", "orphaned", "It got away, and what is known of it is stale."},
    {"Flag", "in_range", "Its believed place is within the range of a cone."},
    {"Flag", "in_cone", "Its believed place is inside a cone."},
    {"Flag", "unobstructed", "Nothing blocks the view of its believed place."},
    {"Flag", "glimpsed", "Glimpsed since it was last seen."},
    {"Flag", "heard", "Heard since it was last seen."},
    {"Flag", "told", "Told of since it was last seen."},
    {"Flag", "ever_seen", "Seen at least once."},
    {"Flag", "stimulus", "It has no known source."},

    {"test", "agents", "All agents on the map, the dead too."},
    {"test", "items", "All items on the map."},
    {"test", "events", "What happened since the last tick."},
    {"test", "claims", "The claims that are held."},
    {"test", "tick", "The number of the tick."},
    {"test", "director", "The scenario's director."},
    {"entities", "doing", "The actions that it called at its last turn, as in doing.flee."},
    {"entities", "running", "The nodes that ran or succeeded at its last turn, by their ids."},
    {"entities", "target", "The entity that its action is aimed at."},
    {"entities", "attacking", "The entity that it attacks."},
    {"entities", "kind", "Its kind."},
    {"entities", "present", "Whether it is on the map."},
    {"entities", "start", "Where it entered."},
    {"entities", "moved", "Its steps since the last tick."},
    {"events", "kind", "What happened."},
    {"events", "actor", "Who did it."},
    {"events", "target", "Whom it was done to."},
    {"events", "amount", "A hit's damage, a sound's radius, and so on."},
    {"events", "weapon", "The weapon that was used."},
    {"events", "call", "The event that was called out."},
    {"events", "job", "The job that was posted."},
    {"claims", "name", "Which claim it is."},
    {"claims", "holder", "Who holds it."},
    {"claims", "at", "Its key, if that is a vector."},
    {"claims", "target", "Its key, if that is an entity."},
};

} // namespace

const BuiltInFunction* findBuiltInFunction(std::string_view name) {
    const std::span<const BuiltInFunction> all = functions;
    return findNamed(all, name);
}

std::span<const BuiltInFunction> builtInFunctions() {
    return functions;
}

std::span<const BuiltInOperator> builtInOperators() {
    return operators;
}

std::span<const BuiltInName> builtInNames() {
    return names;
}

std::string_view builtInHelp(std::string_view group, std::string_view name) {
    for (const BuiltInName& each : names)
        if (each.group == group && each.name == name)
            return each.help;
    const std::span<const BuiltInOperator> all = operators;
    const BuiltInOperator* const found = group == "word" ? findNamed(all, name) : nullptr;
    return found ? found->help : std::string_view();
}

} // namespace nerve
