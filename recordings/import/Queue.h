#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace walkerscope::logs {

/// A queue in one block of memory. A std::deque allocates for every few items that pass through it.
template <typename Item>
class Queue {
public:
    bool empty() const { return m_first == m_items.size(); }
    std::size_t size() const { return m_items.size() - m_first; }
    auto begin() { return m_items.begin() + static_cast<std::ptrdiff_t>(m_first); }
    auto end() { return m_items.end(); }
    Item& front() { return m_items[m_first]; }
    const Item& front() const { return m_items[m_first]; }
    Item& back() { return m_items.back(); }

    Item& add(Item&& item) { return m_items.emplace_back(std::move(item)); }
    void insert(typename std::vector<Item>::iterator position, Item&& item)
    {
        m_items.insert(position, std::move(item));
    }

    /// Removes and returns the first item.
    Item take()
    {
        Item first = std::move(m_items[m_first++]);
        // The others move up so seldom that each item moves less than once on average.
        if (m_first > 2 * size()) {
            m_items.erase(m_items.begin(), begin());
            m_first = 0;
        }
        return first;
    }

private:
    std::vector<Item> m_items;
    std::size_t m_first = 0;
};

} // namespace walkerscope::logs
