# Each entry is [English, Chinese].
text:
  title: [Traffic report, 流量报告]
  period: ["{first} to {last}", "{first} 至 {last}"]
  compared: ["Changes are against {first} to {last}.", "变化对比 {first} 至 {last}。"]
  partly_compared: [The logs begin partway through that period., 日志未覆盖该时段的开头。]
  not_compared: [There is no earlier period to compare with., 没有更早的时段可供对比。]
  filter: [Only visits where, 仅限满足条件的访问]
  ignores_filter: [The visit filter does not apply here., 访问筛选不适用于此项。]
  no_charts:
    - "The charts are missing because their library could not be fetched. Every table is here. Run `hivetrail report` again when online."
    - "图表库下载失败，因此没有图表，但表格齐全。联网后请重新运行 `hivetrail report`。"
  hidden_visitors:
    - "Visitors cannot be told apart: most requests give only the address of a proxy ({proxy}). Log the forwarded address too: end nginx's log_format with `\"$http_x_forwarded_for\"`, or Apache's LogFormat with `\"%{{X-Forwarded-For}}i\"`."
    - "无法区分访客：多数请求只记录了代理（{proxy}）的地址。请同时记录转发地址：在 nginx 的 log_format 末尾加上 `\"$http_x_forwarded_for\"`，或在 Apache 的 LogFormat 末尾加上 `\"%{{X-Forwarded-For}}i\"`。"
  more_funnels: ["{count} more funnels are in mart_funnels_daily.", "另有 {count} 个漏斗，见 mart_funnels_daily。"]
  overview: [Overview, 概览]
  sources: [Sources, 来源]
  pages: [Pages, 页面]
  audience: [Audience, 访客]
  conversions: [Conversions, 转化]
  accounting: [Bots and lines, 机器人与日志行]
  rest: [Other, 其他]
  search: [Search, 搜索]
  show_all: [Show all, 显示全部]
  show_fewer: [Show fewer, 收起]
  as_table: [Show as a table, 以表格显示]
  empty: [Nothing in this period., 该时段没有数据。]
  seconds: ["{seconds}s", "{seconds}秒"]
  minutes: ["{minutes}m {seconds:02}s", "{minutes}分{seconds:02}秒"]
  points: [pt, 个百分点]
  weekdays: [[Mon, Tue, Wed, Thu, Fri, Sat, Sun], [周一, 周二, 周三, 周四, 周五, 周六, 周日]]
  by_hour: [By hour, 按小时]
  by_day: [By day, 按天]
  by_week: [By week, 按周]
  by_month: [By month, 按月]
  funnel: ["Funnel: {name}", "漏斗：{name}"]
  footer: ["Made by hivetrail from the server's own logs. Times are in {zone}.", "由 hivetrail 根据服务器日志生成。时区：{zone}。"]

cards:
  trend: {label: [Period, 时段]}
  heat: {title: [Page views by weekday and hour, 各星期与小时的浏览量], label: [Day, 星期]}
  channel: {title: [Channels, 渠道], label: [Channel, 渠道]}
  source: {title: [Sources, 来源], label: [Source, 来源]}
  campaign:
    title: [Campaigns, 推广活动]
    label: [Campaign, 活动]
    empty: ["Add `utm_campaign` to the links that you share.", "请在推广链接中加上 `utm_campaign`。"]
  keyword:
    title: [Search keywords, 搜索词]
    label: [Keyword, 搜索词]
    empty: ["Most engines hide them. `utm_term` and `sources.csv` can add some.", "多数搜索引擎不再提供搜索词，可用 `utm_term` 和 `sources.csv` 补充。"]
  assistant:
    title: [AI assistants, AI 助手]
    label: [Assistant, 助手]
    empty: ["No known assistant sent a visit. `sources.csv` can name more.", "没有来自已知 AI 助手的访问，可在 `sources.csv` 中添加。"]
  quality:
    title: [Traffic quality, 流量质量]
    label: [Source / campaign, 来源 / 活动]
    note: ["Higher is more conversions, and a larger bubble cost more.", "越靠上转化越多，气泡越大花费越高。"]
    empty: ["Set `goals` in hivetrail.yml and put a `costs.csv` beside it.", "请在 hivetrail.yml 中设置 `goals`，并在同一目录放入 `costs.csv`。"]
  pages: {title: [Top pages, 热门页面], label: [Page, 页面]}
  entry_page: {title: [Entry pages, 入口页], label: [Page, 页面]}
  exit_page: {title: [Exit pages, 退出页], label: [Page, 页面]}
  transitions:
    title: [Paths between pages, 页面路径]
    label: [From, 从]
    note: ["The first four pages of each visit. Height with no band leaving it is visits that ended there.", "每次访问的前四个页面。没有流出的部分表示访问在此结束。"]
  navigation:
    title: [Does the navigation work?, 导航是否有效]
    label: [Navigation page, 导航页]
    empty: ["Name your navigation pages in `page_groups`.", "请在 `page_groups` 中指定导航页。"]
  downloads:
    title: [Downloads, 下载]
    label: [File, 文件]
    empty: ["No one fetched a file with one of the `download_extensions`.", "没有人下载 `download_extensions` 所列类型的文件。"]
  broken_links:
    title: [Broken links, 失效链接]
    label: [Missing, 缺失的地址]
    empty: [No person met a missing page., 没有访客遇到缺失的页面。]
  visitor_type: {title: [New and returning, 新老访客], label: [Visitor, 访客]}
  depth: {title: [Depth, 访问深度], label: [Pages in the visit, 浏览页数]}
  device: {title: [Devices, 设备], label: [Device, 设备]}
  browser: {title: [Browsers, 浏览器], label: [Browser, 浏览器]}
  os: {title: [Operating systems, 操作系统], label: [System, 系统]}
  country: {title: [Countries, 国家和地区], label: [Country, 国家或地区]}
  city:
    title: [Cities, 城市]
    label: [City and region, 城市与省份]
    empty: ["Set `geoip_database` to an .mmdb or ip2region file.", "请将 `geoip_database` 设为 .mmdb 或 ip2region 文件。"]
  segments:
    title: [Segments, 细分人群]
    label: [Segment, 人群]
    empty: ["No visit is in any of the `segments` in hivetrail.yml.", "没有访问属于 hivetrail.yml 中的 `segments`。"]
  goals:
    title: [Goals, 目标]
    label: [Goal, 目标]
    empty: ["No visit reached any of the `goals` in hivetrail.yml.", "没有访问达成 hivetrail.yml 中的 `goals`。"]
  funnel:
    title: [Funnels, 漏斗]
    label: [Step, 步骤]
    empty: ["List the steps under `funnels` in hivetrail.yml.", "请在 hivetrail.yml 的 `funnels` 中列出步骤。"]
  senders: {title: [People and bots, 真人与机器人], label: [Sent by, 请求方]}
  crawlers: {title: [Bots by name, 机器人名单], label: [Bot, 机器人]}
  lines:
    title: [Where every line went, 每一行日志的去向]
    label: [Outcome, 去向]
    note: [These add up to every line loaded., 合计等于已载入的全部行数。]

figures:
  pv: {name: [Page views, 浏览量 PV], means: ["Pages that people opened. Bots, assets and background requests are left out.", "真人打开页面的次数，不含机器人、静态资源和后台请求。"]}
  uv: {name: [Visitors, 访客数 UV], means: ["Distinct visitors over the whole period, which is less than the sum of its days.", "整个时段内去重的访客数，不是每日之和。"]}
  ips: {name: [Addresses, IP 数], means: [Distinct IP addresses with a page view., 产生浏览的去重 IP 地址数。]}
  visits: {name: [Visits, 访问次数], means: ["Runs of page views with no long gap, 30 minutes by default. Each counts when it began.", "没有长间隔（默认 30 分钟）的连续浏览，按开始时间计。"]}
  bounce_rate: {name: [Bounce rate, 跳出率], means: [The share of visits with one page view., 只浏览一个页面的访问所占比例。]}
  visit_length: {name: [Visit length, 访问时长], means: ["Average time from a visit's first view to its last.", "从第一次浏览到最后一次浏览的平均时间。"]}
  pages_per_visitor: {name: [Pages per visitor, 人均浏览量], means: [Page views divided by visitors., 浏览量除以访客数。]}
  conversions: {name: [Conversions, 转化次数], means: [Goals reached. Each goal counts at most once a visit., 达成目标的次数，每个目标每次访问最多计一次。]}
  share: {name: [Share, 占比], means: ["This row's part of the table's total.", 本行占全表合计的比例。]}
  revenue: {name: [Revenue, 收入], means: [The values of the goals reached., 已达成目标的价值之和。]}
  cost: {name: [Cost, 花费], means: [From costs.csv., 来自 costs.csv。]}
  return_on_cost: {name: [Return, 回报倍数], means: [Revenue divided by cost., 收入除以花费。]}
  time_on_page: {name: [Time on page, 停留时间], means: ["Average time to the visit's next view. Last views have none.", "到下一次浏览的平均时间，不含每次访问的最后一页。"]}
  exit_rate: {name: [Exit rate, 退出率], means: ["The share of the page's views that ended a visit.", 该页浏览中结束访问的比例。]}
  next_page: {name: [To, 到]}
  transitions: {name: [Moves, 次数], means: [Times that one page directly followed the other in a visit., 同一次访问中两个页面紧接着被浏览的次数。]}
  left_before_content: {name: [Left before content, 未见内容即离开], means: [Visits that ended here without having seen a content page., 未浏览任何内容页就在此结束的访问。]}
  returned_from_content: {name: [Came straight back, 从内容页折返], means: ["Times that a content page followed, and then directly a navigation page.", 进入内容页后立即回到导航页的次数。]}
  downloads: {name: [Downloads, 下载次数], means: [By people. A file fetched in pieces counts once., 真人的下载次数，分段下载只计一次。]}
  bytes: {name: [Data, 流量], means: [Bytes that the server sent., 服务器发送的字节数。]}
  referrer: {name: [Linked from, 来源页], means: [The page that most often led there., 最常链接到该地址的页面。]}
  requests: {name: [Requests, 请求数], means: ["Lines in the log, for pages, assets and all else.", 日志行数，含页面、静态资源等全部请求。]}
  category: {name: [Kind, 类别]}
  line_count: {name: [Lines, 行数], means: [Every loaded line has exactly one outcome., 每一行日志有且只有一个去向。]}
  rate_from_first: {name: [Of the first, 总转化率], means: ["Visits that got this far, divided by those that entered the funnel.", 到达此步的访问除以进入漏斗的访问。]}
  rate_from_previous: {name: [Of the previous, 上一步转化率], means: ["Visits that got this far, divided by those at the step before.", 到达此步的访问除以到达上一步的访问。]}
  dropped: {name: [Dropped off, 流失], means: [Visits that reached this step and not the next., 到达此步但未到达下一步的访问。]}
  went_back: {name: [Got lost, 迷失], means: [Visits that went back to an earlier step from here., 从此步退回更早步骤的访问。]}

values:
  (unknown): [Unknown, 未知]
  (direct): [Direct, 直接访问]
  direct: [Direct, 直接访问]
  search: [Search, 搜索引擎]
  ai: [AI, AI]
  social: [Social, 社交网络]
  email: [Email, 邮件]
  referral: [Referral, 外部链接]
  paid_search: [Paid search, 付费搜索]
  paid_social: [Paid social, 付费社交]
  display: [Display ads, 展示广告]
  spam: [Spam, 垃圾来源]
  campaign: [Other campaigns, 其他推广]
  new: [New, 新访客]
  returning: [Returning, 老访客]
  desktop: [Desktop, 电脑]
  mobile: [Mobile, 手机]
  tablet: [Tablet, 平板]
  other: [Other, 其他]
  people: [People, 真人]
  seo: [SEO, SEO]
  monitor: [Monitor, 监控]
  tool: [Tool, 工具]
  scanner: [Scanner, 扫描器]
  undeclared: [Undeclared, 未声明]
  pageview: [Page views, 页面浏览]
  bot: [Bots, 机器人]
  background: [Background, 后台请求]
  asset: [Assets, 静态资源]
  download: [Downloads, 下载]
  redirect: [Redirects, 重定向]
  error: [Errors, 错误]
  excluded: [Excluded, 已排除]
  no_request: [No request, 无效请求]
  duplicate: [Duplicates, 重复投递]
  rejected: [Unreadable, 无法解析]
  skipped: [Blank or header, 空行或表头]
  erased: [Erased, 已删除]
  other_days: [Other days, 其他日期]

outcomes:
  pageview: [Counted as page views., 计为浏览量。]
  bot: [Any request from a visitor that was a bot that day., 当天被判定为机器人的访客的所有请求。]
  background: ["A page's own calls, prefetches, repeats and polls.", 页面自动发起的调用、预取、重复和轮询。]
  asset: ["Images, scripts, styles and fonts.", 图片、脚本、样式和字体。]
  download: [Documents and archives., 文档和压缩包。]
  redirect: [Answered with a redirect., 以重定向应答的请求。]
  error: [Answered with status 400 or more., 状态码为 400 及以上的请求。]
  excluded: ["Feeds, health checks, prefetches, and what the settings exclude.", 订阅源、健康检查、预取以及设置中排除的请求。]
  no_request: [A connection that asked for nothing., 没有发出有效请求的连接。]
  other: [Form posts and other requests that are not page views., 表单提交等不算浏览的请求。]
  duplicate: [Delivered twice with the same request id., 请求 ID 相同的重复行。]
  rejected: ["From any day. `hivetrail status` gives the reasons.", "不限日期，原因见 `hivetrail status`。"]
  skipped: [From any day., 不限日期。]
  erased: [Removed by `hivetrail erase`., 已通过 `hivetrail erase` 删除的行。]
  other_days: [Lines dated outside this report., 日期不在本报告范围内的行。]
