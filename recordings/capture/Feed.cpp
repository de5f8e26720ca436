#include "recordings/capture/Feed.h"

namespace walkerscope {
namespace {

using namespace std::chrono_literals;

class PublisherFeed : public Feed {
public:
    PublisherFeed(const std::vector<std::string>& addresses, const Network& network)
    {
        for (const std::string& address : addresses)
            m_subscribers.push_back(m_owned.emplace_back(std::make_unique<Subscriber>(address, network)).get());
    }

    std::vector<std::vector<Delivery>> receive(std::chrono::milliseconds timeout) override
    {
        Subscriber::waitForAny(m_subscribers, timeout);
        std::vector<std::vector<Delivery>> all;
        for (Subscriber* subscriber : m_subscribers) {
            std::vector<Delivery>& deliveries = all.emplace_back();
            for (auto& delivery : subscriber->receive()) {
                const auto* header = std::get_if<Header>(&delivery);
                if (header && header->takesControl && !m_controlled)
                    m_controlled = subscriber;
                std::visit([&](auto& body) { deliveries.emplace_back(std::move(body)); }, delivery);
            }
        }
        return all;
    }

    std::vector<LinkState> states() const override
    {
        std::vector<LinkState> states(m_subscribers.size());
        std::ranges::transform(m_subscribers, states.begin(), &Subscriber::state);
        return states;
    }

    std::vector<std::string> names() const override
    {
        std::vector<std::string> names(m_subscribers.size());
        std::ranges::transform(m_subscribers, names.begin(), &Subscriber::address);
        return names;
    }

    bool send(const Control& control) override { return m_controlled && m_controlled->send(control); }
    double speed() const override { return m_controlled ? m_controlled->status().speed : 1; }
    bool isPublisher(std::size_t) const override { return true; }

private:
    std::vector<std::unique_ptr<Subscriber>> m_owned;
    std::vector<Subscriber*> m_subscribers;
    Subscriber* m_controlled = nullptr;
};

class JoinedFeed : public Feed {
public:
    JoinedFeed(std::unique_ptr<Feed> first, std::unique_ptr<Feed> second)
        : m_first(std::move(first)), m_second(std::move(second))
    {
    }

    std::vector<std::vector<Delivery>> receive(std::chrono::milliseconds timeout) override
    {
        // Neither may keep the other waiting.
        auto all = m_first->receive(std::min(timeout, 2ms));
        std::ranges::move(m_second->receive(0ms), std::back_inserter(all));
        return all;
    }

    std::vector<LinkState> states() const override
    {
        auto all = m_first->states();
        std::ranges::copy(m_second->states(), std::back_inserter(all));
        return all;
    }

    std::vector<std::string> names() const override
    {
        auto all = m_first->names();
        std::ranges::move(m_second->names(), std::back_inserter(all));
        return all;
    }

    bool send(const Control& control) override { return m_first->send(control); }
    double speed() const override { return m_first->speed(); }

    bool isPublisher(std::size_t origin) const override
    {
        const std::size_t firsts = m_first->states().size();
        return origin < firsts ? m_first->isPublisher(origin) : m_second->isPublisher(origin - firsts);
    }

private:
    std::unique_ptr<Feed> m_first;
    std::unique_ptr<Feed> m_second;
};

} // namespace

std::unique_ptr<Feed> publisherFeed(const std::vector<std::string>& addresses, const Network& network)
{
    return std::make_unique<PublisherFeed>(addresses, network);
}

std::unique_ptr<Feed> joinedFeed(std::unique_ptr<Feed> first, std::unique_ptr<Feed> second)
{
    return std::make_unique<JoinedFeed>(std::move(first), std::move(second));
}

} // namespace walkerscope
