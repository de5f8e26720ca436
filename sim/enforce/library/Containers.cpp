// array, set and map. A set is sorted, as the engine's is. A map keeps the order of inserting until something is
// removed; the engine promises none.

#include "sim/enforce/library/Library.h"

#include <algorithm>
#include <compare>

namespace walkerscope::enforce {

namespace {

std::int32_t countOf(const Object& list)
{
    return static_cast<std::int32_t>(list.items.size());
}

std::size_t indexIn(NativeCall& call, const Object& list)
{
    return call.interpreter.checkedIndex(call[0], list.items.size());
}

/// The value as the container is to hold it.
ScriptValue asItem(NativeCall& call, const ScriptValue& value)
{
    call.interpreter.budget().spendBytes(2 * sizeof(ScriptValue));
    return convert(call.interpreter, value, call.interpreter.types().layoutOf(*call.object().type).item);
}

bool isBefore(const ScriptValue& a, const ScriptValue& b)
{
    const auto serialOf = [](const ScriptValue& value) { return value.object() ? value.object()->serial : 0; };
    if (a.isInt())
        return a.asInt() < b.toInt();
    if (a.isReference())
        return serialOf(a) < serialOf(b);
    if (a.isFloat())
        return std::is_lt(std::strong_order(a.asFloat(), b.toFloat()));
    return a.isText() && b.isText() ? a.text() < b.text() : printed(a) < printed(b);
}

enum class Access { Reads, Changes };
/// Whether the first argument says which items are meant. If it does and is unknown, so is the outcome.
enum class FirstArgument { IsOnlyStored, Selects };

/// Wraps a method so that it runs only while what the container holds is known.
template <typename Run>
auto onKnown(Access access, FirstArgument first, Run run)
{
    return [=](NativeCall& call) -> ScriptValue {
        Object& list = call.object();
        std::string_view source = list.unknownItems;
        if (first == FirstArgument::Selects && source.empty()) {
            if (call[0].unknown())
                source = call[0].unknown()->source;
            else if (call[0].object())
                source = call[0].object()->unknownItems;
        }
        if (access == Access::Changes) {
            list.unknownItems = source;
            call.interpreter.objects().noteItemsChanged(list);
        }
        if (!source.empty()) [[unlikely]] {
            if (call.callable.hasOutParameters)
                call.give(1, call.interpreter.unknown(source));
            return call.interpreter.unknown(source);
        }
        if constexpr (std::is_void_v<decltype(run(call, list))>) {
            run(call, list);
            return {};
        } else {
            return run(call, list);
        }
    };
}

template <typename Run>
void addQuery(NativeClass& type, std::string_view name, Run run)
{
    type.addForUnknowns(name, onKnown(Access::Reads, FirstArgument::Selects, std::move(run)));
}

template <typename Run>
void addChange(NativeClass& type, std::string_view name, Run run, FirstArgument first = FirstArgument::Selects)
{
    type.addForUnknowns(name, onKnown(Access::Changes, first, std::move(run)));
}

/// The index of the first argument; -1 if it is not there, and unknown if an unknown item might be it.
ScriptValue indexOfItem(NativeCall& call, const Object& list)
{
    const ScriptValue& wanted = call[0];
    // Objects leave a set's order when they are destroyed, and floats have two zeros.
    if (list.container == Container::Set && (wanted.isInt() || wanted.isText())) {
        const auto found = std::ranges::lower_bound(list.items, wanted, isBefore);
        return found != list.items.end() && found->isSameAs(wanted)
                   ? static_cast<std::int32_t>(found - list.items.begin())
                   : -1;
    }
    call.interpreter.budget().spendSteps(list.items.size() / 2);
    for (std::int32_t i = 0; i < countOf(list); ++i) {
        const ScriptValue& item = list.items[i];
        const auto same =
            item.isInt() && wanted.isInt() ? item.asInt() == wanted.asInt() : equals(call.interpreter, item, wanted);
        if (!same)
            return call.interpreter.unknown(item.unknown()->source);
        if (*same)
            return i;
    }
    return -1;
}

void removeKeepingOrder(NativeCall& call, Object& list, std::size_t index)
{
    call.interpreter.budget().spendSteps(list.items.size() - index);
    list.items.erase(list.items.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Removes an item by moving the last item to its index.
void removeQuickly(NativeCall&, Object& list, std::size_t index)
{
    list.items[index] = std::move(list.items.back());
    list.items.pop_back();
}

void insertAt(NativeCall& call, Object& list, std::size_t index)
{
    call.interpreter.budget().spendSteps(list.items.size() - index);
    list.items.insert(list.items.begin() + static_cast<std::ptrdiff_t>(index), asItem(call, call[0]));
}

/// Adds one method that removes by index and one that removes by value.
void addRemovers(NativeClass& type, const char* byIndex, const char* byValue,
                 void (*remove)(NativeCall&, Object&, std::size_t))
{
    addChange(type, byIndex, [=](NativeCall& call, Object& list) { remove(call, list, indexIn(call, list)); });
    addChange(type, byValue, [=](NativeCall& call, Object& list) -> ScriptValue {
        ScriptValue index = indexOfItem(call, list);
        if (index.unknown()) {
            list.unknownItems = index.unknown()->source;
            return index;
        }
        if (index.toInt() >= 0)
            remove(call, list, index.toInt());
        return index.toInt() >= 0;
    });
}

void clearContainer(Object& list)
{
    list.items.clear();
    list.keys.clear();
    list.keyIndex.reset();
}

/// The container if all its items are known; otherwise null.
[[gnu::always_inline]] inline Object* knownContainer(const ScriptValue& value)
{
    Object* container = value.object();
    return container && usually(container->unknownItems.empty()) ? container : nullptr;
}

void tellWatcher(Interpreter& interpreter, Object& changed)
{
    if (changed.watcher != noWatcher)
        interpreter.objects().noteItemsChanged(changed);
}

bool tryIsEmpty(Interpreter&, ScriptValue& result, const ScriptValue& self, const ScriptValue&, const ScriptValue&)
{
    const Object* container = knownContainer(self);
    if (container)
        result = container->items.empty();
    return container != nullptr;
}

void addCommon(NativeClass& type)
{
    addQuery(type, "Count", [](NativeCall&, Object& list) { return countOf(list); });
    type["Count"].shortcut = {.kind = Shortcut::Count, .operandCount = 1, .result = Type::Int};
    addQuery(type, "IsEmpty", [](NativeCall&, Object& list) { return list.items.empty(); });
    type["IsEmpty"].shortcut = {.function = tryIsEmpty, .operandCount = 1, .result = Type::Bool};
    type.add("Compact", [](NativeCall&) {}).addForUnknowns("Reserve", [](NativeCall&) {});
    type.add("Clear", [](NativeCall& call) {
        clearContainer(call.object());
        call.object().unknownItems = {};
        call.interpreter.objects().noteItemsChanged(call.object());
    });
    addChange(type, "Copy", [](NativeCall& call, Object& list) {
        const Arguments items = call.objectOf(call[0]).items;
        const Arguments keys = call.objectOf(call[0]).keys;
        clearContainer(list);
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (list.container != Container::Map)
                list.items.push_back(asItem(call, items[i]));
            else if (i < keys.size())
                setItem(call.interpreter, list, keys[i], items[i]);
        }
        if (list.container == Container::Set && call.objectOf(call[0]).container != Container::Set)
            sortSet(list);
        return countOf(list);
    });
}

void addListMethods(NativeClass& type)
{
    addCommon(type);
    addQuery(type, "Get", [](NativeCall& call, Object& list) { return list.items[indexIn(call, list)]; });
    addQuery(type, "Find", indexOfItem);
    addQuery(type, "Contains", [](NativeCall& call, Object& list) {
        const ScriptValue index = indexOfItem(call, list);
        return index.unknown() ? index : ScriptValue(index.toInt() >= 0);
    });
    addQuery(type, "IsIndexValid",
             [](NativeCall& call, Object& list) { return call[0].toInt() >= 0 && call[0].toInt() < countOf(list); });
    addChange(type, "Swap", [](NativeCall& call, Object& list) {
        if (Object& other = call.objectOf(call[0]); other.container == list.container) {
            std::swap(list.items, other.items);
            call.interpreter.objects().noteItemsChanged(other);
        }
    });
}

void sortArray(NativeCall& call, Object& list)
{
    // Objects are sorted by the member that has the attribute.
    const auto keyOf = [&call](const ScriptValue& item) -> const ScriptValue* {
        for (const Field* field : item.object() ? std::span(call.interpreter.types().fieldsOf(*item.object()->type))
                                                : std::span<const Field* const>()) {
            if (field->variable->attribute("SortAttribute"))
                return &item.object()->fields[field->index];
        }
        return &item;
    };
    call.interpreter.budget().spendSteps(2 * list.items.size() * std::bit_width(list.items.size()));
    for (const ScriptValue& item : list.items)
        list.unknownItems = keyOf(item)->unknown() ? keyOf(item)->unknown()->source : list.unknownItems;
    std::ranges::stable_sort(list.items, [&, reverses = call[0].toBool()](const ScriptValue& a, const ScriptValue& b) {
        return reverses ? isBefore(*keyOf(b), *keyOf(a)) : isBefore(*keyOf(a), *keyOf(b));
    });
}

bool trySetItem(Interpreter& interpreter, ScriptValue&, const ScriptValue& self, const ScriptValue& index,
                const ScriptValue& item)
{
    Object* array = knownContainer(self);
    if (!array || array->container != Container::Array || !index.isInt() ||
        static_cast<std::uint32_t>(index.asInt()) >= array->items.size())
        return false;
    array->items[index.asInt()] = item.holding(array->holdsItemsStrongly);
    tellWatcher(interpreter, *array);
    return true;
}

void addArray(NativeClass type)
{
    addListMethods(type);
    addChange(type, "Set",
              [](NativeCall& call, Object& list) { list.items[indexIn(call, list)] = asItem(call, call[1]); });
    const auto append = [](NativeCall& call, Object& list) {
        list.items.push_back(asItem(call, call[0]));
        return countOf(list) - 1;
    };
    addChange(type, "Insert", append, FirstArgument::IsOnlyStored);
    type["Insert"].shortcut = {.kind = Shortcut::Append, .operandCount = 2, .result = Type::Int, .changesItems = true};
    type["Get"].shortcut = {.kind = Shortcut::GetItem, .operandCount = 2};
    type["Set"].shortcut = {.function = trySetItem, .operandCount = 3, .changesItems = true};
    const auto insert = [](NativeCall& call, Object& list) {
        insertAt(call, list, call.interpreter.checkedIndex(call[1], list.items.size() + 1));
        return countOf(list);
    };
    addChange(type, "InsertAt", insert, FirstArgument::IsOnlyStored);
    addChange(type, "InsertAll", [](NativeCall& call, Object& list) {
        for (const ScriptValue& item : Arguments(call.objectOf(call[0]).items))
            list.items.push_back(asItem(call, item));
    });
    addRemovers(type, "Remove", "RemoveItem", removeQuickly);
    addRemovers(type, "RemoveOrdered", "RemoveItemOrdered", removeKeepingOrder);
    addChange(type, "Resize", [](NativeCall& call, Object& list) {
        const auto count = static_cast<std::size_t>(std::max(call[0].toInt(), 0));
        call.interpreter.budget().spendBytes((count - std::min(count, list.items.size())) * sizeof(ScriptValue));
        list.items.resize(count, defaultOf(*call.interpreter.types().layoutOf(*list.type).item.type));
    });
    addChange(type, "Sort", sortArray);
}

void addSet(NativeClass type)
{
    addListMethods(type);
    addChange(type, "Insert", [](NativeCall& call, Object& list) {
        if (indexOfItem(call, list).toInt() >= 0)
            return false;
        const auto isAfter = [&call](const ScriptValue& item) { return isBefore(call[0], item); };
        const auto after = call[0].isReference() ? std::ranges::find_if(list.items, isAfter)
                                                 : std::ranges::partition_point(list.items, std::not_fn(isAfter));
        insertAt(call, list, after - list.items.begin());
        return true;
    });
    addRemovers(type, "Remove", "RemoveItem", removeKeepingOrder);
}

std::uint32_t hashOfPrinted(const ScriptValue& key)
{
    return static_cast<std::uint32_t>(std::hash<std::string>()(printed(key)));
}

[[gnu::always_inline]] inline std::uint32_t hashOfKey(const ScriptValue& key)
{
    if (key.isInt())
        return static_cast<std::uint32_t>(key.asInt());
    if (key.isReference())
        return key.object() ? key.object()->serial : 0;
    return key.isText() ? static_cast<std::uint32_t>(std::hash<std::string>()(key.text())) : hashOfPrinted(key);
}

[[gnu::always_inline]] inline std::optional<std::size_t> indexOfKey(const Object& map, const ScriptValue& key)
{
    const auto isIt = [&](std::size_t entry) {
        return key.isInt() ? map.keys[entry].isInt() : map.keys[entry].isSameAs(key);
    };
    return map.keyIndex ? map.keyIndex->find(hashOfKey(key), isIt) : std::nullopt;
}

/// The map must not have the key yet.
void addEntry(Interpreter& interpreter, Object& map, const ScriptValue& key, const ScriptValue& item)
{
    const Layout& layout = interpreter.types().layoutOf(*map.type);
    ScriptValue heldItem = convert(interpreter, item, layout.item);
    interpreter.budget().spendBytes(4 * sizeof(ScriptValue));
    ScriptValue heldKey = convert(interpreter, key, layout.key);
    if (!map.keyIndex)
        map.keyIndex = std::make_unique<KeyIndex>();
    map.keyIndex->append(hashOfKey(heldKey));
    map.keys.push_back(std::move(heldKey));
    map.items.push_back(std::move(heldItem));
}

void removeEntry(NativeCall& call, Object& map, std::size_t index)
{
    map.keyIndex->remove(index);
    map.keys[index] = std::move(map.keys.back());
    map.keys.pop_back();
    removeQuickly(call, map, index);
}

/// The map if its items and the key are known; otherwise null.
[[gnu::always_inline]] inline Object* knownMap(const ScriptValue& value, const ScriptValue& key)
{
    Object* map = knownContainer(value);
    const bool isKeyKnown = key.object() ? key.object()->unknownItems.empty() : !key.unknown();
    return map && usually(map->container == Container::Map && isKeyKnown) ? map : nullptr;
}

bool tryGetEntry(Interpreter& interpreter, ScriptValue& result, const ScriptValue& self, const ScriptValue& key,
                 const ScriptValue&)
{
    const Object* map = knownMap(self, key);
    if (!map)
        return false;
    if (const auto index = indexOfKey(*map, key))
        result = map->items[*index].holding(true);
    else
        result = defaultOf(*interpreter.types().layoutOf(*map->type).item.type);
    return true;
}

bool tryContainsKey(Interpreter&, ScriptValue& result, const ScriptValue& self, const ScriptValue& key,
                    const ScriptValue&)
{
    const Object* map = knownMap(self, key);
    if (map)
        result = indexOfKey(*map, key).has_value();
    return map != nullptr;
}

bool trySetEntry(Interpreter& interpreter, ScriptValue&, const ScriptValue& self, const ScriptValue& key,
                 const ScriptValue& item)
{
    Object* map = knownMap(self, key);
    if (!map)
        return false;
    if (const auto index = indexOfKey(*map, key))
        map->items[*index] = item.holding(map->holdsItemsStrongly);
    else
        addEntry(interpreter, *map, key, item);
    tellWatcher(interpreter, *map);
    return true;
}

void addMap(NativeClass type)
{
    addCommon(type);
    const auto find = [](NativeCall& call, Object& map) {
        const auto index = indexOfKey(map, call[0]);
        if (index)
            call.give(1, map.items[*index].holding(true));
        return index;
    };
    addQuery(type, "Get", [](NativeCall& call, Object& map) {
        const auto index = indexOfKey(map, call[0]);
        return index ? map.items[*index] : defaultOf(*call.callable.result);
    });
    addQuery(type, "Find", [=](NativeCall& call, Object& map) { return find(call, map).has_value(); });
    addQuery(type, "Contains", [](NativeCall& call, Object& map) { return indexOfKey(map, call[0]).has_value(); });
    for (const char* name : {"GetElement", "GetIteratorElement"})
        addQuery(type, name, [](NativeCall& call, Object& map) { return map.items[indexIn(call, map)]; });
    for (const char* name : {"GetKey", "GetIteratorKey"})
        addQuery(type, name, [](NativeCall& call, Object& map) { return map.keys[indexIn(call, map)]; });
    addQuery(type, "Begin", [](NativeCall&, Object&) { return 0; });
    addQuery(type, "End", [](NativeCall&, Object& map) { return countOf(map); });
    addQuery(type, "Next",
             [](NativeCall& call, Object& map) { return std::min(call[0].toInt(), countOf(map) - 1) + 1; });
    addChange(type, "Set", [](NativeCall& call, Object& map) { setItem(call.interpreter, map, call[0], call[1]); });
    addChange(type, "Insert", [](NativeCall& call, Object& map) {
        const bool isNew = !indexOfKey(map, call[0]);
        if (isNew)
            addEntry(call.interpreter, map, call[0], call[1]);
        return isNew;
    });
    for (const char* name : {"Remove", "Take"}) {
        addChange(type, name, [=](NativeCall& call, Object& map) {
            const auto index = find(call, map);
            if (index)
                removeEntry(call, map, *index);
            return index.has_value();
        });
    }
    addChange(type, "RemoveElement", [](NativeCall& call, Object& map) {
        removeEntry(call, map, indexIn(call, map));
        return true;
    });
    type["Get"].shortcut = {.function = tryGetEntry, .operandCount = 2};
    type["Contains"].shortcut = {.function = tryContainsKey, .operandCount = 2, .result = Type::Bool};
    type["Set"].shortcut = {.function = trySetEntry, .operandCount = 3, .changesItems = true};
}

} // namespace

void sortSet(Object& set)
{
    std::ranges::stable_sort(set.items, isBefore);
}

void setItem(Interpreter& interpreter, Object& map, const ScriptValue& key, const ScriptValue& item)
{
    if (const auto index = indexOfKey(map, key))
        map.items[*index] = convert(interpreter, item, interpreter.types().layoutOf(*map.type).item);
    else
        addEntry(interpreter, map, key, item);
}

void addContainers(Natives& natives)
{
    addArray({natives, "array"});
    addSet({natives, "set"});
    addMap({natives, "map"});
}

} // namespace walkerscope::enforce
