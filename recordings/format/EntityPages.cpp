#include "recordings/format/EntityPages.h"

#include <algorithm>

namespace walkerscope {

void EntityPages::learn(EntityInfo entity)
{
    constexpr std::ptrdiff_t fullPage = 256;
    if (m_pages.empty()) {
        m_pages.push_back(std::make_shared<Page>(1, std::move(entity)));
        return;
    }
    const auto holder = std::ranges::upper_bound(m_pages.begin() + 1, m_pages.end(), entity.id, {},
                                                 [](const auto& page) { return page->front().id; }) -
                        1;
    Page& page = unshared(*holder);
    const auto place = std::ranges::lower_bound(page, entity.id, {}, &EntityInfo::id);
    if (place != page.end() && place->id == entity.id) {
        place->ticks = place->ticks.united(entity.ticks);
        return;
    }
    page.insert(place, std::move(entity));
    if (std::ssize(page) > fullPage) {
        auto upperHalf = std::make_shared<Page>(page.begin() + fullPage / 2, page.end());
        page.resize(fullPage / 2);
        m_pages.insert(holder + 1, std::move(upperHalf));
    }
}

std::vector<EntityInfo> EntityPages::all() const
{
    std::vector<EntityInfo> entities;
    for (const auto& page : m_pages)
        entities.insert(entities.end(), page->begin(), page->end());
    return entities;
}

} // namespace walkerscope
