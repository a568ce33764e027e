// The four charts. Tooltips are built as elements, since ECharts would take a string as HTML.
"use strict";

const PAPER_WIDTH = 640;
let data;
const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
const whole = (number) => number?.toLocaleString("en") ?? "–";
const short = (number) => number.toLocaleString(document.documentElement.lang, { notation: "compact" });

function tooltip(linesOf, trigger = "item") {
  return {
    trigger,
    confine: true,
    backgroundColor: colour("card"),
    borderColor: colour("line"),
    textStyle: { color: colour("ink"), fontSize: 13 },
    extraCssText: "max-width: 20rem; white-space: normal; overflow-wrap: anywhere",
    formatter(point) {
      const box = document.createElement("div");
      linesOf(point).forEach((text, index) => {
        const line = box.appendChild(document.createElement("div"));
        line.textContent = text;
        line.style.fontWeight = index ? "" : "600";
      });
      return box;
    },
  };
}

function axis(type, options = {}) {
  return {
    type,
    minInterval: 1,
    axisLine: { show: false },
    axisTick: { show: false },
    splitLine: { show: type === "value", lineStyle: { color: colour("line") } },
    nameTextStyle: { color: colour("muted") },
    ...options,
    axisLabel: { color: colour("muted"), hideOverlap: true, margin: 11, textMargin: [0, 6], ...(type === "value" && { formatter: short }), ...options.axisLabel },
  };
}

const figureLines = (row, figures) => [row.label, ...figures.map((name) => `${data.names[name]}: ${whole(row[name])}`)];

const charts = {
  trend(rows) {
    const figures = ["pv", "uv", "visits", ...(rows.some((row) => "compared" in row) ? ["compared"] : [])];
    const describe = (row) => [...figureLines(row, figures), ...(row.coverage ? [row.coverage] : []), ...(row.anomalies ?? []), ...(row.notes ?? [])];
    const unusual = rows.filter((row) => row.anomalies).map((row) => ({ coord: [row.label, row.pv ?? 0] }));
    const noted = rows.filter((row) => row.notes).map((row) => ({ xAxis: row.label }));
    const colours = ["accent", "second", "third", "muted"].map(colour);
    // A point that the log covers only in part would look like a fall, so it is a ring apart from the line.
    const onLine = (figure) => rows.map((row) => (row.is_partial ? null : row[figure]));
    const isAlone = (values, place) => values[place - 1] == null && values[place + 1] == null;
    const lines = figures.map((figure, index) => ({
      type: "line",
      name: data.names[figure],
      color: colours[index],
      data: onLine(figure).map((value, place, values) => ({ value, symbol: isAlone(values, place) ? "circle" : "none" })),
      showAllSymbol: true,
      lineStyle: { width: index ? 1.5 : 2.5, type: { visits: "dashed", compared: "dotted" }[figure] ?? "solid" },
      markPoint: index ? undefined : { data: unusual, symbol: "circle", symbolSize: 10, itemStyle: { color: colour("bad") } },
      markLine: index ? undefined : { data: noted, silent: true, symbol: ["none", "diamond"], label: { show: false }, lineStyle: { color: colour("ink"), opacity: 0.5 } },
      areaStyle: index ? undefined : { opacity: 0.08 },
    }));
    const rings = figures.map((figure, index) => ({
      type: "scatter",
      name: data.names[figure],
      data: rows.map((row) => (row.is_partial ? row[figure] : null)),
      symbolSize: 7,
      itemStyle: { color: colour("card"), borderColor: colours[index], borderWidth: 1.5, opacity: 1 },
    }));
    const withoutYear = (label) => (label.length > 7 ? label.slice(5) : label);
    return {
      grid: { left: 16, right: 24, top: innerWidth < 480 ? 56 : 34, bottom: 4, outerBoundsMode: "same", outerBoundsContain: "all" },
      legend: { top: 0, right: 0, icon: "circle", itemWidth: 9, textStyle: { color: colour("muted") } },
      tooltip: tooltip(([point]) => describe(rows[point.dataIndex]), "axis"),
      xAxis: axis("category", { data: rows.map((row) => row.label), boundaryGap: false, axisLabel: { formatter: withoutYear } }),
      yAxis: axis("value"),
      series: [...lines, ...rings],
    };
  },

  heat(grid) {
    const describe = ({ value: [hour, day, views] }) => [`${data.weekdays[day]} ${hour}:00`, `${data.names.pv}: ${whole(views)}`];
    return {
      grid: { left: 4, right: 4, top: 8, bottom: 4, outerBoundsMode: "same", outerBoundsContain: "all" },
      tooltip: tooltip(describe),
      xAxis: axis("category", { data: [...Array(24).keys()] }),
      yAxis: axis("category", { data: data.weekdays, inverse: true }),
      visualMap: { show: false, min: 0, max: Math.max(1, ...grid.flat()), inRange: { color: [colour("page"), colour("accent")] } },
      series: {
        type: "heatmap",
        data: grid.flatMap((hours, day) => hours.map((views, hour) => [hour, day, views])),
        itemStyle: { borderColor: colour("card"), borderWidth: 2, borderRadius: 4 },
      },
    };
  },

  quality(rows) {
    const busiest = Math.max(...rows.map((row) => row.visits));
    const dearest = Math.max(1e-9, ...rows.map((row) => row.cost ?? 0));
    const describe = ({ dataIndex }) => figureLines(rows[dataIndex], ["visits", "conversions", ...(rows[dataIndex].cost ? ["cost"] : [])]);
    return {
      grid: { left: 12, right: 48, top: 44, bottom: 28, outerBoundsMode: "same", outerBoundsContain: "all" },
      tooltip: tooltip(describe),
      xAxis: axis("value", { name: data.names.visits, nameLocation: "middle", nameGap: 28 }),
      yAxis: axis("value", { name: data.names.conversions, boundaryGap: [0, "10%"], nameTextStyle: { color: colour("muted"), align: "left" } }),
      series: {
        type: "scatter",
        data: rows.map((row) => ({
          value: [row.visits, row.conversions],
          // Area, not width, stands for cost.
          symbolSize: Math.max(10, 56 * Math.sqrt(Math.max(row.cost ?? 0, 0) / dearest)),
          // Each name points toward the middle, clear of the axis and the edge.
          label: { position: row.visits < busiest / 2 ? "right" : "left" },
          itemStyle: { color: colour(row.cost ? "third" : "accent"), opacity: 0.75 },
        })),
        label: { show: true, textMargin: 3, color: colour("ink"), fontSize: 11, width: 120, overflow: "truncate", formatter: ({ dataIndex }) => rows[dataIndex].label },
        labelLayout: { hideOverlap: true },
      },
    };
  },

  flow({ nodes, links }) {
    const named = new Map(nodes.map((node) => [node.name, node.text]));
    const describe = ({ data: item }) => [
      item.text ?? `${named.get(item.source)} → ${named.get(item.target)}`,
      `${data.names.visits}: ${whole(item.value)}`,
    ];
    return {
      tooltip: tooltip(describe),
      series: {
        type: "sankey",
        left: 0,
        right: 140,
        top: 14,
        bottom: 10,
        nodeWidth: 10,
        nodeGap: 14,
        nodeAlign: "left",
        layoutIterations: 0,
        draggable: false,
        emphasis: { focus: "adjacency" },
        data: nodes.map((node) => ({ ...node, itemStyle: { color: colour(node.isRest ? "muted" : "accent") } })),
        links,
        lineStyle: { color: "source", opacity: 0.16 },
        label: { color: colour("ink"), fontSize: 12, width: 130, overflow: "truncate", formatter: ({ name }) => named.get(name) },
      },
    };
  },
};

let drawn = [];

function draw([name, chart]) {
  chart.setOption({ animation: false, textStyle: { fontFamily: "system-ui, sans-serif" }, ...charts[name](data[name]) }, true);
}

function drawAfresh() {
  drawn.forEach(([, chart]) => chart.dispose());
  data = JSON.parse(document.getElementById("data").textContent);
  const elements = [...document.querySelectorAll("[data-chart]")];
  drawn = elements.map((element) => [element.dataset.chart, echarts.init(element, null, { renderer: "svg" })]);
  drawn.forEach(draw);
}

drawAfresh();
addEventListener("refreshed", drawAfresh);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => drawn.forEach(draw));
addEventListener("resize", () => document.documentElement.classList.contains("paper") || drawn.forEach(([, chart]) => chart.resize({ width: "auto" })));
// Paper is light, and narrower than the screen that the chart was drawn for.
for (const [event, width] of [["beforeprint", PAPER_WIDTH], ["afterprint", "auto"]]) {
  addEventListener(event, () => {
    document.documentElement.classList.toggle("paper", event === "beforeprint");
    for (const [name, chart] of drawn) {
      chart.resize({ width });
      draw([name, chart]);
      chart.getZr().flush();
    }
  });
}
