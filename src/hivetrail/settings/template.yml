# Settings of this site. All are optional, and the next `hivetrail run` applies a change to all history.
# docs/settings.md has the rest.
#
# goals:
#   signup: {match: POST /newsletter, value: 2}
#   order: {match: /thanks, value_from: total, once_per: order}
# currency: EUR
# funnels:
#   buy: [/item/*, /cart, POST /order]
# page_groups:
#   menus: {type: navigation, pages: [/list/*]}
# page_rewrites: {"/product/*": "/product/:id", "*/index.html": "*/"}
# segments:
#   mobile_search: "device = 'mobile' and channel = 'search'"
#
# These add to the built-in lists:
# exclude_pages: [/wp-admin/*]
# exclude_ips: [192.0.2.0/24]
# exclude_agents: [OurMonitor]
# exclude_referrers: [spam.example]
# trusted_proxies: [198.51.100.7]
#
# Or user, or cookie:NAME, if the log has one:
# visitor: ip_agent
# report_language: en
