// array, set and map. A set is sorted, as the engine's is. A map keeps the order of inserting until something is
// removed; the engine promises none.

#include "sim/enforce/library/Library.h"

#include <bit>

namespace walkerscope::enforce {
namespace {

using Builder = Library::ClassBuilder;

std::int32_t countOf(const Object& list)
{
    return static_cast<std::int32_t>(list.items.size());
}

ScriptValue asItem(NativeCall& call, const ScriptValue& value)
{
    call.interpreter.spendBytes(2 * sizeof(ScriptValue));
    return call.interpreter.convert(value, call.interpreter.types().layoutOf(*call.object().type).item);
}

bool isBefore(const ScriptValue& a, const ScriptValue& b)
{
    if (a.as<Ref>())
        return (a.object() ? a.object()->serial : 0) < (b.object() ? b.object()->serial : 0);
    if (a.as<float>())
        return std::is_lt(std::strong_order(a.toFloat(), b.toFloat()));
    return a.isNumber() ? a.toInt() < b.toInt() : printed(a) < printed(b);
}

/// Wraps a method that looks at the container, or changes it. `deciding` arguments, from the first, say where: if one
/// of those is unknown, or what the container holds, so is the outcome.
template <typename Run>
auto onKnown(bool changes, std::size_t deciding, Run run)
{
    return [=](NativeCall& call) -> ScriptValue {
        Object& list = call.object();
        std::string_view source = list.unknownItems;
        for (std::size_t i = 0; i < deciding && source.empty(); ++i)
            source = call[i].unknown()  ? call[i].unknown()->source
                     : call[i].object() ? call[i].object()->unknownItems
                                        : source;
        if (changes) {
            list.unknownItems = source;
            call.interpreter.noteChange(list);
        }
        if (!source.empty()) {
            if (call.callable.hasOutParameters)
                call.give(1, Unknown{source});
            return Unknown{source};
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
void addQuery(Builder& type, std::string_view signature, std::size_t deciding, Run run)
{
    type.addForUnknowns(signature, onKnown(false, deciding, std::move(run)));
}

template <typename Run>
void addChange(Builder& type, std::string_view signature, std::size_t deciding, Run run)
{
    type.addForUnknowns(signature, onKnown(true, deciding, std::move(run)));
}

/// -1 if it is not there; unknown if an unknown item might be it.
ScriptValue placeOfItem(NativeCall& call, const Object& list)
{
    for (std::int32_t i = 0; i < countOf(list); ++i) {
        call.interpreter.spendSteps(i % 8 == 0 ? 1 : 0);
        const auto same = call.interpreter.equals(list.items[i], call[0]);
        if (!same || *same)
            return same ? ScriptValue(i) : Unknown{list.items[i].unknown()->source};
    }
    return -1;
}

void removeAt(NativeCall& call, Object& list, std::size_t place, bool keepsOrder)
{
    if (keepsOrder) {
        call.interpreter.spendSteps((list.items.size() - place) / 8);
        list.items.erase(list.items.begin() + static_cast<std::ptrdiff_t>(place));
    } else {
        std::swap(list.items[place], list.items.back());
        list.items.pop_back();
    }
}

ScriptValue removeItem(NativeCall& call, Object& list, bool keepsOrder)
{
    ScriptValue place = placeOfItem(call, list);
    if (place.unknown()) {
        list.unknownItems = place.unknown()->source;
        return place;
    }
    if (place.toInt() >= 0)
        removeAt(call, list, place.toInt(), keepsOrder);
    return place.toInt() >= 0;
}

void addCommon(Builder& type)
{
    addQuery(type, "int Count()", 0, [](NativeCall&, Object& list) { return countOf(list); });
    addQuery(type, "bool IsEmpty()", 0, [](NativeCall&, Object& list) { return list.items.empty(); });
    type.add("void Compact()", [](NativeCall&) {}).addForUnknowns("void Reserve(int newSize)", [](NativeCall&) {});
    type.add("void Clear()", [](NativeCall& call) {
        Object& list = call.object();
        list.items.clear();
        list.keys.clear();
        list.places.clear();
        list.unknownItems = {};
        call.interpreter.noteChange(list);
    });
    addChange(type, "int Copy(Managed from)", 1, [](NativeCall& call, Object& list) {
        const Object& from = call.objectOf(call[0]);
        const Arguments items = from.items;
        const Arguments keys = from.keys;
        list.items.clear();
        list.keys.clear();
        list.places.clear();
        for (std::size_t i = 0; i < items.size(); ++i) {
            if (list.container == Container::Map && i < keys.size())
                setItem(call.interpreter, list, keys[i], items[i]);
            else if (list.container != Container::Map)
                list.items.push_back(asItem(call, items[i]));
        }
        return countOf(list);
    });
}

void addListMethods(Builder& type)
{
    addCommon(type);
    addQuery(type, "T Get(int n)", 1, [](NativeCall& call, Object& list) {
        return list.items[call.interpreter.checkedIndex(call[0], list.items.size())];
    });
    addQuery(type, "int Find(T value)", 1, placeOfItem);
    addQuery(type, "bool Contains(T value)", 1, [](NativeCall& call, Object& list) {
        const ScriptValue place = placeOfItem(call, list);
        return place.unknown() ? place : ScriptValue(place.toInt() >= 0);
    });
    addQuery(type, "bool IsIndexValid(int index)", 1,
             [](NativeCall& call, Object& list) { return call[0].toInt() >= 0 && call[0].toInt() < countOf(list); });
    addChange(type, "void Swap(Managed other)", 1, [](NativeCall& call, Object& list) {
        if (Object& other = call.objectOf(call[0]); other.container == list.container) {
            std::swap(list.items, other.items);
            call.interpreter.noteChange(other);
        }
    });
}

void addArray(Library& library)
{
    Builder type = library.addClass("array<Class T> : Managed", R"(
        int GetRandomIndex() { if (IsEmpty()) return -1; return Math.RandomInt(0, Count()); }
        T GetRandomElement() { return Get(GetRandomIndex()); }
        void SwapItems(int a, int b) { T first = Get(a); Set(a, Get(b)); Set(b, first); })");
    addListMethods(type);
    const auto placeIn = [](NativeCall& call, const Object& list) {
        return call.interpreter.checkedIndex(call[0], list.items.size());
    };
    addChange(type, "void Set(int n, T value)", 1,
              [=](NativeCall& call, Object& list) { list.items[placeIn(call, list)] = asItem(call, call[1]); });
    addChange(type, "int Insert(T value)", 0, [](NativeCall& call, Object& list) {
        list.items.push_back(asItem(call, call[0]));
        return countOf(list) - 1;
    });
    addChange(type, "int InsertAt(T value, int index)", 0, [](NativeCall& call, Object& list) {
        const std::size_t place = call.interpreter.checkedIndex(call[1], list.items.size() + 1);
        call.interpreter.spendSteps((list.items.size() - place) / 8);
        list.items.insert(list.items.begin() + static_cast<std::ptrdiff_t>(place), asItem(call, call[0]));
        return countOf(list);
    });
    addChange(type, "void InsertAll(array<T> from)", 1, [](NativeCall& call, Object& list) {
        for (const ScriptValue& item : Arguments(call.objectOf(call[0]).items))
            list.items.push_back(asItem(call, item));
    });
    addChange(type, "void Remove(int index)", 1,
              [=](NativeCall& call, Object& list) { removeAt(call, list, placeIn(call, list), false); });
    addChange(type, "void RemoveOrdered(int index)", 1,
              [=](NativeCall& call, Object& list) { removeAt(call, list, placeIn(call, list), true); });
    addChange(type, "bool RemoveItem(T value)", 1,
              [](NativeCall& call, Object& list) { return removeItem(call, list, false); });
    addChange(type, "bool RemoveItemOrdered(T value)", 1,
              [](NativeCall& call, Object& list) { return removeItem(call, list, true); });
    addChange(type, "void Resize(int newSize)", 1, [](NativeCall& call, Object& list) {
        const auto count = static_cast<std::size_t>(std::max(call[0].toInt(), 0));
        call.interpreter.spendBytes((count - std::min(count, list.items.size())) * sizeof(ScriptValue));
        list.items.resize(count, defaultOf(*call.interpreter.types().layoutOf(*list.type).item.type));
    });
    addChange(type, "void Sort(bool reverse = false)", 1, [](NativeCall& call, Object& list) {
        // Objects are sorted by the member that has the attribute.
        const auto keyOf = [&call](const ScriptValue& item) -> const ScriptValue& {
            for (const Field& field : item.object()
                                          ? std::span(call.interpreter.types().layoutOf(*item.object()->type).fields)
                                          : std::span<const Field>()) {
                if (field.variable->attribute("SortAttribute"))
                    return item.object()->fields[field.index];
            }
            return item; // NOLINT(bugprone-return-const-ref-from-parameter): the list holds it.
        };
        for (const ScriptValue& item : list.items)
            list.unknownItems = keyOf(item).unknown() ? keyOf(item).unknown()->source : list.unknownItems;
        call.interpreter.spendSteps(list.items.size() * std::bit_width(list.items.size()));
        std::ranges::stable_sort(list.items, [&](const ScriptValue& a, const ScriptValue& b) {
            return call[0].toBool() ? isBefore(keyOf(b), keyOf(a)) : isBefore(keyOf(a), keyOf(b));
        });
    });
}

void addSet(Library& library)
{
    Builder type = library.addClass("set<Class T> : Managed");
    addListMethods(type);
    addChange(type, "bool Insert(T value)", 1, [](NativeCall& call, Object& list) {
        if (placeOfItem(call, list).toInt() >= 0)
            return false;
        const auto after =
            std::ranges::find_if(list.items, [&call](const ScriptValue& item) { return isBefore(call[0], item); });
        list.items.insert(after, asItem(call, call[0]));
        return true;
    });
    addChange(type, "void Remove(int index)", 1, [](NativeCall& call, Object& list) {
        removeAt(call, list, call.interpreter.checkedIndex(call[0], list.items.size()), true);
    });
    addChange(type, "bool RemoveItem(T value)", 1,
              [](NativeCall& call, Object& list) { return removeItem(call, list, true); });
}

std::size_t hashOfKey(const ScriptValue& key)
{
    return key.as<std::int32_t>() ? key.toInt() : std::hash<std::string>()(printed(key));
}

std::optional<std::size_t> placeOfKey(const Object& map, const ScriptValue& key)
{
    const auto [first, end] = map.places.equal_range(hashOfKey(key));
    const auto found =
        std::find_if(first, end, [&](const auto& entry) { return map.keys[entry.second].isSameAs(key); });
    return found == end ? std::nullopt : std::optional(found->second);
}

/// The last entry takes its place.
void removeEntry(NativeCall& call, Object& map, std::size_t place)
{
    const auto entryOf = [&](std::size_t wanted) {
        const auto isIt = [wanted](const auto& entry) { return entry.second == wanted; };
        const auto [first, end] = map.places.equal_range(hashOfKey(map.keys[wanted]));
        if (const auto found = std::find_if(first, end, isIt); found != end)
            return found;
        // Its key is an object that has since been destroyed.
        call.interpreter.spendSteps(map.places.size());
        return std::ranges::find_if(map.places, isIt);
    };
    map.places.erase(entryOf(place));
    if (place + 1 < map.keys.size())
        entryOf(map.keys.size() - 1)->second = place;
    std::swap(map.keys[place], map.keys.back());
    map.keys.pop_back();
    removeAt(call, map, place, false);
}

void addMap(Library& library)
{
    library.declare("typedef int MapIterator;");
    Builder type = library.addClass("map<Class TKey, Class TValue> : Managed", R"(
        TKey GetKeyByValue(TValue value) { foreach (TKey key, TValue item : this) { if (item == value) return key; } TKey none; return none; })");
    addCommon(type);
    const auto placeIn = [](NativeCall& call, const Object& map) {
        return call.interpreter.checkedIndex(call[0], map.keys.size());
    };
    const auto find = [](NativeCall& call, Object& map) {
        const auto place = placeOfKey(map, call[0]);
        if (place)
            call.give(1, map.items[*place].holding(true));
        return place;
    };
    addQuery(type, "TValue Get(TKey key)", 1, [](NativeCall& call, Object& map) {
        const auto place = placeOfKey(map, call[0]);
        return place ? map.items[*place] : defaultOf(*call.callable.result);
    });
    addQuery(type, "bool Find(TKey key, out TValue val)", 1,
             [=](NativeCall& call, Object& map) { return find(call, map).has_value(); });
    addQuery(type, "bool Contains(TKey key)", 1,
             [](NativeCall& call, Object& map) { return placeOfKey(map, call[0]).has_value(); });
    for (const char* signature : {"TValue GetElement(int index)", "TValue GetIteratorElement(MapIterator it)"})
        addQuery(type, signature, 1, [=](NativeCall& call, Object& map) { return map.items[placeIn(call, map)]; });
    for (const char* signature : {"TKey GetKey(int i)", "TKey GetIteratorKey(MapIterator it)"})
        addQuery(type, signature, 1, [=](NativeCall& call, Object& map) { return map.keys[placeIn(call, map)]; });
    addQuery(type, "MapIterator Begin()", 0, [](NativeCall&, Object&) { return 0; });
    addQuery(type, "MapIterator End()", 0, [](NativeCall&, Object& map) { return countOf(map); });
    addQuery(type, "MapIterator Next(MapIterator it)", 1,
             [](NativeCall& call, Object& map) { return std::min(call[0].toInt(), countOf(map) - 1) + 1; });
    addChange(type, "void Set(TKey key, TValue value)", 1,
              [](NativeCall& call, Object& map) { setItem(call.interpreter, map, call[0], call[1]); });
    addChange(type, "bool Insert(TKey key, TValue value)", 1, [](NativeCall& call, Object& map) {
        const bool isNew = !placeOfKey(map, call[0]);
        if (isNew)
            setItem(call.interpreter, map, call[0], call[1]);
        return isNew;
    });
    for (const char* signature : {"bool Remove(TKey key)", "bool Take(TKey key, out TValue value)"}) {
        addChange(type, signature, 1, [=](NativeCall& call, Object& map) {
            const auto place = find(call, map);
            if (place)
                removeEntry(call, map, *place);
            return place.has_value();
        });
    }
    addChange(type, "bool RemoveElement(int i)", 1, [=](NativeCall& call, Object& map) {
        removeEntry(call, map, placeIn(call, map));
        return true;
    });
}

} // namespace

void setItem(Interpreter& interpreter, Object& map, const ScriptValue& key, const ScriptValue& item)
{
    const Layout& layout = interpreter.types().layoutOf(*map.type);
    ScriptValue held = interpreter.convert(item, layout.item);
    if (const auto place = placeOfKey(map, key)) {
        map.items[*place] = std::move(held);
        return;
    }
    interpreter.spendBytes(4 * sizeof(ScriptValue));
    ScriptValue heldKey = interpreter.convert(key, layout.key);
    map.places.emplace(hashOfKey(heldKey), map.keys.size());
    map.keys.push_back(std::move(heldKey));
    map.items.push_back(std::move(held));
}

void addContainers(Library& library)
{
    library.declare(
        "typedef array<string> TStringArray; typedef array<int> TIntArray; typedef array<float> TFloatArray;");
    addArray(library);
    addSet(library);
    addMap(library);
}

} // namespace walkerscope::enforce
