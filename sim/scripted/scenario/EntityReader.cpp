#include "protocol/base/Text.h"
#include "protocol/model/ServerName.h"
#include "sim/scenario/CommonKeys.h"
#include "sim/scripted/scenario/Readers.h"

#include <fmt/format.h>

namespace walkerscope::sim::scripted {
namespace {

using enforce::Type;

std::vector<TomlValue> listIn(const TomlTable& table, const std::string& key, std::size_t longest = SIZE_MAX)
{
    const auto item = table.find(key);
    if (!item)
        return {};
    return item->node().is_string() ? std::vector{*item} : item->list(longest);
}

} // namespace

void forEachKey(const TomlValue& item, const std::string& prefix, const std::function<bool(const TomlValue&)>& isValue,
                const std::function<void(const TomlValue&)>& take)
{
    for (const auto& [key, node] : TomlTable(item, item.key()).toml()) {
        const TomlValue inner(node, prefix + std::string(key.str()));
        if (node.is_table() && !isValue(inner))
            forEachKey(inner, inner.key() + '.', isValue, take);
        else
            take(inner);
    }
}

Literal literalOf(const toml::node& node)
{
    Literal literal;
    if (const toml::array* list = node.as_array()) {
        literal.kind = Literal::List;
        std::ranges::transform(*list, std::back_inserter(literal.items), literalOf);
    } else if (const toml::table* table = node.as_table()) {
        literal.kind = Literal::Table;
        literal.text = (*table)["class"].value_or(std::string());
        for (const auto& [key, value] : *table) {
            if (key == "class" && !literal.text.empty())
                continue;
            literal.keys.emplace_back(key.str());
            literal.items.push_back(literalOf(value));
        }
    } else if (node.is_string()) {
        literal = {.kind = Literal::Text, .text = node.value_or(std::string())};
    } else if (node.is_boolean()) {
        literal = {Literal::Bool, node.value_or(false) ? 1.0 : 0.0};
    } else if (node.is_integer()) {
        literal = {Literal::Integer, static_cast<double>(node.value_or(std::int64_t{0}))};
    } else {
        literal = {Literal::Real, node.value_or(0.0)};
    }
    return literal;
}

std::string EntityReader::readClass(const TomlValue& item)
{
    std::string name = item.name();
    const enforce::Program& program = m_scenario.scripts->program();
    const enforce::Class* found = program.findClass(name);
    if (!found || m_types.named(name).kind != Type::Reference) {
        Names known;
        for (const enforce::Class& layer : program.classes()) {
            if (layer.origin > enforce::Origin::Game)
                known.emplace_back(layer.name());
        }
        for (const auto& [script, origin] : program.sources()) {
            if (!script->errors.empty() && origin > enforce::Origin::Game &&
                script->source.find(name) != std::string::npos)
                item.fail(fmt::format("{} cannot be read: {}: {}", name,
                                      m_scenario.scripts->positionOf({script.get(), script->errors[0].range.begin}),
                                      script->errors[0].message));
        }
        item.fail(unknownName("class", name, known));
    }
    for (const enforce::Scope& scope : m_types.layoutOf(m_types.named(name)).layers) {
        if (const auto& errors = scope.script->errors; !errors.empty() && scope.isUserCode())
            item.fail(fmt::format("{} cannot be read: {}: {}", name,
                                  m_scenario.scripts->positionOf({scope.script, errors[0].range.begin}),
                                  errors[0].message));
    }
    return name;
}

void EntityReader::readClasses(const TomlTable& table, EntityTemplate& entity)
{
    for (const TomlValue& item : listIn(table, "components", limits::components)) {
        const std::string name = readClass(item);
        const Type& type = m_types.named(name);
        if (std::ranges::count(entity.classes, name) > 0 || entity.classes.size() > limits::components)
            item.fail(fmt::format("{} already has {}, or has reached the limit of {} components", entity.name, name,
                                  limits::components));
        if (!type.isA("IEntity") && !type.isA("WorldSystem") && !type.isA("WorldController")) {
            entity.classes.push_back(name);
        } else if (!entity.isClassGiven) {
            entity.classes[0] = name;
            entity.isClassGiven = true;
        } else if (entity.classes[0] != name) {
            item.fail(fmt::format("{} is an entity class, not a component, and {} already has the class {}", name,
                                  entity.name, entity.classes[0]));
        }
    }
}

MemberName EntityReader::readMember(const TomlValue& item, const std::string& written, const EntityTemplate& entity)
{
    const std::size_t dot = written.find('.');
    const std::string name = written.substr(dot + 1);
    std::vector<MemberName> found;
    Names known;
    for (std::size_t index = 0; index < entity.classes.size(); ++index) {
        const Type& type = m_types.named(entity.classes[index]);
        if (dot != std::string::npos && !type.isA(std::string_view(written).substr(0, dot)))
            continue;
        for (const enforce::Field* field : m_types.fieldsOf(type))
            known.push_back((dot == std::string::npos ? "" : type.name + '.') + std::string(field->variable->name));
        if (const enforce::Field* field = m_types.memberOf(type, name); field && !field->isStatic)
            found.push_back({index, name});
    }
    if (found.empty())
        item.fail(unknownName("member of " + entity.name, written, known));
    if (found.size() > 1)
        item.fail(fmt::format("several classes of {} have {}; write it like \"{}.{}\"", entity.name, name,
                              entity.classes[found[0].item], name));
    return found[0];
}

void EntityReader::readMembers(const TomlTable& table, EntityTemplate& entity)
{
    if (const auto item = table.find("set")) {
        forEachKey(
            *item, "", [this](const TomlValue& value) { return !m_types.find(value.key()); },
            [&](const TomlValue& value) {
                const MemberName member = readMember(value, value.key(), entity);
                entity.set.emplace_back(member, literalOf(value.node()));
                m_uncheckedValues.emplace_back(
                    TomlValue(value.node(), member.name),
                    m_types.memberOf(m_types.named(entity.classes[member.item]), member.name)->use.type);
            });
    }
    for (const TomlValue& item : listIn(table, "same"))
        entity.same.push_back(readMember(item, item.text(), entity));
    for (const TomlValue& item : listIn(table, "may_differ"))
        entity.mayDiffer.push_back(readMember(item, item.text(), entity));
    for (const TomlValue& item : listIn(table, "alike"))
        entity.alike.push_back(readAlike(item, entity));
    readShown(table, entity);
}

AlikeMember EntityReader::readAlike(const TomlValue& item, const EntityTemplate& entity)
{
    const std::string written = item.text();
    if (written.ends_with("()"))
        return {.member = {}, .call = written.substr(0, written.size() - 2)};
    const std::size_t first = written.find('.');
    const bool namesClass = first != std::string::npos && m_types.program().findClass(written.substr(0, first));
    const std::size_t dot = namesClass ? written.find('.', first + 1) : first;
    return {readMember(item, written.substr(0, dot), entity), dot == std::string::npos ? "" : written.substr(dot + 1)};
}

void EntityReader::addEntity(const TomlTable& table)
{
    const TomlValue name = table.require("name");
    if (m_scenario.findEntity(name.name()) != 0 || m_scenario.playerId(name.name()) != 0)
        name.fail(
            fmt::format("duplicate name: there is already an entity or a client named {}", inQuotes(name.name())));
    std::vector<EntityTemplate> tree = readPrefab(table, name.name());
    const bool isFromResource = !tree.empty();
    if (!isFromResource)
        tree.push_back({.name = name.name(), .classes = {"GenericEntity"}});
    EntityTemplate& entity = tree[0];
    if (const auto item = table.find("kind"))
        entity.kind = item->name();
    entity.hasBody = entity.kind == m_scenario.kindWithBody.name;
    if (const auto item = table.find("class")) {
        if (isFromResource)
            item->fail("the prefab or the layer gives the entity's class");
        entity.classes[0] = readClass(*item);
        entity.isClassGiven = true;
    }
    readClasses(table, entity);
    readMembers(table, entity);
    if (const auto item = table.find("owner"); item && item->text() != serverName)
        entity.owner = m_scenario.players[item->reference("client", m_scenario.players)];
    if (const auto item = table.find("placed"))
        entity.isLoadtime = item->choice({"runtime", "loadtime"}) == 1;
    if (const enforce::Class* top = m_types.named(entity.classes[0]).declared)
        entity.isServerOnly = isServerSystem(*top, m_scenario.scripts->serverSystems);
    if (const auto item = table.find("team"))
        entity.team = item->name();
    const std::div_t cell = std::div(static_cast<int>(m_scenario.entities.size()), 16);
    entity.placement.position =
        table.find("position")
            ? readPosition(table.require("position"))
            : Vec3{static_cast<float>(cell.rem), 0, static_cast<float>(cell.quot)} * (entity.hasBody ? 30.0F : 5.0F);
    if (const auto item = table.find("parent")) {
        Names earlier;
        std::ranges::transform(m_scenario.entities, std::back_inserter(earlier), &EntityTemplate::name);
        entity.parent = earlier[item->reference("earlier entity", earlier)];
        if (entity.hasBody)
            item->fail("an entity with a body moves by itself, so it cannot have a parent");
        if (!table.find("position"))
            entity.placement.position = {};
    }
    if (const auto item = table.find("yaw"))
        entity.placement.rotation = Quat::about(axisY, item->single(-3600, 3600));
    for (EntityTemplate& each : tree) {
        each.isLoadtime = entity.isLoadtime;
        each.owner = entity.owner;
    }
    std::ranges::move(tree, std::back_inserter(m_scenario.entities));
}

void EntityReader::addGameMode()
{
    const auto isOfMode = [this](const std::string& name) {
        return m_types.named(name).isA("BaseGameMode") || m_types.named(name).isA("SCR_BaseGameModeComponent");
    };
    for (EntityTemplate& entity : m_scenario.entities) {
        if (std::ranges::none_of(entity.classes, isOfMode))
            continue;
        if (!entity.isClassGiven)
            entity.classes[0] = "SCR_BaseGameMode";
        return;
    }
    const auto mayAskForIt = [](const enforce::Source& source) {
        return source.origin > enforce::Origin::Engine && source.script->source.find("GameMode") != std::string::npos;
    };
    const std::string name = "game.mode";
    if (std::ranges::count(m_scenario.engine.absent, "BaseGameMode") == 0 && m_scenario.findEntity(name) == 0 &&
        std::ranges::any_of(m_scenario.scripts->program().sources(), mayAskForIt))
        m_scenario.entities.push_back(
            {.name = name, .classes = {"SCR_BaseGameMode"}, .isLoadtime = true, .isImplicit = true});
}

void EntityReader::readPlayerSetup(const TomlTable& table, PlayerSetup& setup)
{
    if (table.find("roles"))
        setup.roles = 0;
    // In the order of their bits in EPlayerRole.
    const Names roles{"ADMINISTRATOR", "SESSION_ADMINISTRATOR", "GAME_MASTER"};
    for (const TomlValue& item : listIn(table, "roles"))
        *setup.roles |= 1 << item.reference("role", roles);
    if (const auto item = table.find("faction")) {
        setup.faction = item->name();
        if (std::ranges::count(m_scenario.factions, setup.faction) == 0)
            m_scenario.factions.push_back(setup.faction);
    }
}

void EntityReader::addPlayer(const std::string& name)
{
    const std::string owner = name == serverName ? "" : name;
    EntityTemplate controller{.name = name,
                              .kind = "player",
                              .classes = {"SCR_PlayerController"},
                              .isClassGiven = true,
                              .role = EntityTemplate::Controller,
                              .owner = owner};
    EntityTemplate character{.name = name + ".character",
                             .kind = "character",
                             .classes = {"SCR_ChimeraCharacter"},
                             .isClassGiven = true,
                             .role = EntityTemplate::Character,
                             .owner = owner};
    const TomlTable root({*m_scenario.tables, ""}, "scenario");
    for (const auto& [list, entity] : {std::pair("player", &controller), {"character", &character}}) {
        Names keys{"client", "components", "set", "same", "may_differ", "alike", "prefab", "layer", "having"};
        if (entity == &controller)
            keys.insert(keys.end(), {"roles", "faction"});
        for (const TomlTable& table : root.tables(list, keys, 100)) {
            if (const auto client = table.find("client"); !client || client->text() == name) {
                if (const auto tree = readPrefab(table, entity->name); !tree.empty()) {
                    const std::string own = tree[0].isClassGiven ? tree[0].classes[0] : entity->classes[0];
                    entity->classes = tree[0].classes;
                    entity->classes[0] = own;
                    entity->nesting = tree[0].nesting;
                    entity->set = tree[0].set;
                }
                readClasses(table, *entity);
                readMembers(table, *entity);
                readPlayerSetup(table, m_scenario.playerSetups[name]);
            }
        }
    }
    m_scenario.entities.push_back(std::move(controller));
    if (m_scenario.controls.try_emplace(name, static_cast<EntityNumber>(m_scenario.entities.size() + 1)).second)
        m_scenario.entities.push_back(std::move(character));
}

void EntityReader::checkValue(const TomlValue& item, const Type& type)
{
    const toml::node& node = item.node();
    const std::string text = node.value_or(std::string());
    const enforce::Layout& layout = m_types.layoutOf(type);
    if (text == "unknown" && type.isObject())
        return;
    if (text.starts_with('@') && type.isA("Faction")) {
        if (std::ranges::count(m_scenario.factions, text.substr(1)) == 0)
            item.fail(unknownName("faction", text.substr(1), m_scenario.factions));
    } else if (text.starts_with('@') && type.kind != Type::String) {
        const std::string name = text.substr(0, type.name == "RplId" ? text.find('/') : std::string::npos).substr(1);
        Names names;
        std::ranges::transform(m_scenario.entities, std::back_inserter(names), &EntityTemplate::name);
        if (m_scenario.findEntity(name) == 0)
            item.fail(unknownName("entity", name, names));
    } else if (type.isEnum() && node.is_string()) {
        Names names;
        for (const enforce::Scope& scope : layout.layers) {
            for (const enforce::Variable* value : scope.layer->declaration->fields)
                names.emplace_back(value->name);
        }
        std::ranges::sort(names);
        item.reference("value of " + type.name, names);
    } else if (layout.container == enforce::Container::Map && node.is_table()) {
        for (const auto& [key, value] : *node.as_table())
            checkValue({value, item.key()}, *layout.item.type);
    } else if (layout.container != enforce::Container::None && layout.container != enforce::Container::Map &&
               text != "null") {
        for (const TomlValue& inner : item.list())
            checkValue(inner, *layout.item.type);
    } else if (type.kind == Type::Reference && node.is_table()) {
        const toml::node* subclass = node.as_table()->get("class");
        const Type& own = subclass ? m_types.named(m_types.keep(readClass({*subclass, "class"}))) : type;
        if (!own.isA(type) && !m_types.layoutOf(own).lacksBase)
            item.fail(fmt::format("{} is a {}, and {} is not one", item.key(), type.name, own.name));
        const EntityTemplate object{.name = own.name, .classes = {own.name}};
        for (const auto& [key, value] : *node.as_table()) {
            const TomlValue inner(value, std::string(key.str()));
            if (&value != subclass)
                checkValue(inner, *m_types.memberOf(own, readMember(inner, inner.key(), object).name)->use.type);
        }
    } else if (type.kind == Type::Reference && type.declared && text != "null") {
        item.fail(fmt::format(R"({} is a {}, so it must be "@entity", "null" or a table of its members)", item.key(),
                              type.name));
    } else if (type.kind == Type::Bool) {
        item.flag();
    } else if (type.kind == Type::Int) {
        item.integer(INT32_MIN, UINT32_MAX);
    } else if (type.kind == Type::Float || type.kind == Type::Time) {
        item.number(-3.4e38, 3.4e38);
    } else if (type.kind == Type::String || type.kind == Type::Typename) {
        item.text();
    } else if (type.kind == Type::Vector && !node.is_string()) {
        item.vector(-3.4e38F, 3.4e38F);
    }
}

void EntityReader::checkValues()
{
    for (const auto& [value, type] : std::exchange(m_uncheckedValues, {}))
        checkValue(value, *type);
}

} // namespace walkerscope::sim::scripted
