// Everything that the page says, in each language.

import type { BoardError, Refusal, Step } from "./library.js";

const DIRECTIONS = { u: "up", d: "down", l: "left", r: "right" };
const DIRECTIONS_ZH = { u: "上", d: "下", l: "左", r: "右" };

/** A board for a screen reader. */
const spell = (rows: number[][], blank: string, comma: string) =>
  rows.map((row) => row.map((tile) => (tile < 0 ? "?" : tile || blank)).join(" ")).join(comma);

const count = (number: number, noun: string) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

const en = {
  tag: "en",
  otherTag: "zh",
  otherLanguage: "中文",
  title: "jiugong: the shortest way through a sliding puzzle",
  tagline: "The shortest way through any sliding puzzle",
  share: "Copy link",
  copy: "Copy",
  copied: "Copied",
  notCopied: "Copy it by hand",
  footer: "Every answer is worked out on your device. Nothing is sent anywhere.",
  notices: "Third-party notices",
  badLink: "This link is cut short or damaged, so the puzzle may not be the one that was meant.",

  puzzle: "Puzzle",
  edit: "Edit",
  size: "Size",
  squares: "Squares",
  rectangles: "Rows × columns",
  start: "Start",
  goal: "Goal",
  startText: "The start, as text",
  goalText: "The goal, as text",
  shuffle: "Shuffle",
  reverse: "Reverse",
  usualGoals: "Usual goals",
  ownGoal: "Your own",
  ordered: "In order",
  blankFirst: "Blank first",
  spiral: "Spiral",
  howToEdit: "Tap two tiles to swap them, or type or paste a board.",
  tapIn: "Tap it in",
  tapStart: "The start",
  tapGoal: "The goal",
  howToTap: "Tap or type each row. The blank is 0.",
  place: (row: number, col: number) => `Row ${row}, column ${col}`,
  blankKey: "Blank",
  erase: "Erase",
  cancel: "Cancel",
  editKeys:
    "Arrow keys move between cells. Enter chooses a cell, and a second Enter swaps the two.",
  cell: (tile: number, row: number, col: number) => `${tile || "Blank"}, row ${row}, column ${col}`,
  board: (rows: number[][]) => spell(rows, "blank", ", "),
  badText: (refusal: Refusal) =>
    `Not read: ${refusal.line ? `line ${refusal.line}: ` : ""}${errorInEnglish(refusal)}`,
  oneBoard: "This box takes one board. Type the other in its own box.",
  pressEnter: (size: string) =>
    `So far this is a ${size} board. Type on, or press Enter to use it.`,
  firstOf: (records: number) => `This is the first of ${count(records, "puzzle")} in the text.`,

  atBest: (moves: number): string => (moves === 1 ? "move at best" : "moves at best"),
  bounds: (least: number, most: number) =>
    `No solution is shorter than ${least} moves. This one has ${most}.`,
  shorter: "Find a shorter solution",
  noShorter: "That search found nothing shorter.",
  unknown: "Not known yet",
  unsettled: "Waiting for a whole board",
  unsolvable: "No moves lead to this goal",
  why: (swaps: number, steps: number) =>
    "Each move is one swap and one step of the blank, so swaps and steps must be both even or " +
    `both odd. These boards are ${count(swaps, "swap")} apart, and their blanks ${count(steps, "step")}.`,
  fix: (one: number, other: number) => `Swap ${one} and ${other} to make it solvable`,

  searching: "Searching…",
  searchingFrom: (moves: number) => `Searching… It takes ${moves} moves or more.`,
  generating: "Making a puzzle…",
  stop: "Stop",
  stopped: "Stopped.",
  again: "Try again",
  failed: "The search could not run. Sizes up to 10 cells still work.",
  noMemory: "This device has too little memory for that.",
  cost: (megabytes: number, seconds: number) =>
    `A table would speed this up. Building it takes ${seconds} seconds on a computer, and ${megabytes} MB of memory.`,
  build: "Build the table",
  building: "Building the table…",

  solution: "Solution",
  play: "Play it yourself",
  first: "To the start",
  back: "Step back",
  run: "Play",
  pause: "Pause",
  forward: "Step forward",
  last: "To the goal",
  step: "Step",
  speed: "Speed",
  slow: "Slow",
  steady: "Steady",
  fast: "Fast",
  slide: ({ tile, direction }: Step) => `Slide ${tile} ${DIRECTIONS[direction]}`,
  arrived: "That is the goal",
  stepOf: (step: number, steps: number) => `${step} of ${steps} done`,
  solutions: (number: number) =>
    number === 1 ? "The only shortest solution" : `One of ${count(number, "shortest solution")}`,
  shortestSolution: "A shortest solution",
  shortSolution: "Perhaps not the shortest",
  solvedAlready: "The start is the goal already.",
  moves: "The moves",
  blank: "Where the blank goes",
  tile: "Where the tile goes",
  numbers: "Which tile moves",
  letters: "u is up, d is down, l is left and r is right.",

  yourBoard: "Your board",
  played: "Your moves",
  best: "Best possible",
  distance: "Distance",
  shuffled: "Shuffled",
  newPuzzle: "New puzzle",
  undo: "Undo",
  hint: "Hint",
  restart: "Restart",
  howToPlay: "Tap a tile in the blank's row or column, or use the arrow keys.",
  hopeless: "This puzzle can't be solved. Try a new one.",
  noGame: "The start is the goal already. Try a new puzzle.",
  slid: (tile: number, moves: number) => `Tile ${tile} slid. ${count(moves, "move")} so far.`,
  hinted: (step: Step, left: number, isShortest: boolean): string =>
    `${en.slide(step)}. The goal is ${isShortest ? "" : "at most "}${count(left, "move")} away.`,
  won: (moves: number) => `Solved in ${count(moves, "move")}!`,
  wonBest: (moves: number) => `Perfect! Nobody can beat ${count(moves, "move")}.`,
  wonLonger: (moves: number, best: number) =>
    `Solved in ${count(moves, "move")}, ${moves - best} more than the best.`,
};

export type Words = typeof en;

/** The names of the words that take no arguments. */
export type Plain = {
  [Name in keyof Words]: Words[Name] extends string ? Name : never;
}[keyof Words];

const zh: Words = {
  tag: "zh-Hans",
  otherTag: "en",
  otherLanguage: "English",
  title: "九宫 jiugong：滑块拼图的最短解法",
  tagline: "滑块拼图的最短解法",
  share: "复制链接",
  copy: "复制",
  copied: "已复制",
  notCopied: "请手动复制",
  footer: "所有答案都在你的设备上算出，不上传任何数据。",
  notices: "第三方许可声明",
  badLink: "这个链接不完整或已损坏，显示的题目可能不是原来那一道。",

  puzzle: "题目",
  edit: "编辑",
  size: "尺寸",
  squares: "正方形",
  rectangles: "行 × 列",
  start: "初始",
  goal: "目标",
  startText: "初始局面的文本",
  goalText: "目标局面的文本",
  shuffle: "打乱",
  reverse: "对调",
  usualGoals: "常用目标",
  ownGoal: "自定义",
  ordered: "按顺序",
  blankFirst: "空格在前",
  spiral: "螺旋",
  howToEdit: "点选两个方块即可交换，也可以输入或粘贴局面。",
  tapIn: "点选录入",
  tapStart: "初始局面",
  tapGoal: "目标局面",
  howToTap: "逐行点选或键入每个方块，空格是 0。",
  place: (row, col) => `第 ${row} 行第 ${col} 列`,
  blankKey: "空格",
  erase: "退格",
  cancel: "取消",
  editKeys: "用方向键选格子，按回车选中，再在另一格按回车即可交换。",
  cell: (tile, row, col) => `${tile || "空格"}，第 ${row} 行第 ${col} 列`,
  board: (rows) => spell(rows, "空格", "，"),
  badText: ({ line, error }) =>
    `无法识别：${line ? `第 ${line} 行，` : ""}${errorInChinese(error)}。`,
  oneBoard: "这里只能输入一个局面，另一个请写在它自己的输入框里。",
  pressEnter: (size) => `目前是一个 ${size} 的局面。可以继续输入，或按回车采用它。`,
  firstOf: (records) => `文本中有 ${records} 道题，这是第一道。`,

  atBest: () => "最少所需步数",
  bounds: (least, most) => `任何解法都不少于 ${least} 步，目前找到的解法是 ${most} 步。`,
  shorter: "寻找更短的解法",
  noShorter: "这次没有找到更短的解法。",
  unknown: "尚未算出",
  unsettled: "请先输入完整的局面",
  unsolvable: "无解：怎么移都到不了目标",
  why: (swaps, steps) =>
    "每走一步，就是交换一次，同时空格移动一格，所以交换次数与空格的步数必须同奇或同偶。" +
    `这两个局面相差 ${swaps} 次交换，而空格相距 ${steps} 格。`,
  fix: (one, other) => `交换 ${one} 和 ${other}，即可有解`,

  searching: "正在搜索…",
  searchingFrom: (moves) => `正在搜索…至少需要 ${moves} 步。`,
  generating: "正在出题…",
  stop: "停止",
  stopped: "已停止。",
  again: "重试",
  failed: "搜索无法运行。10 格以内的尺寸仍可使用。",
  noMemory: "这台设备的内存不够。",
  cost: (megabytes, seconds) =>
    `建表可以加快搜索。电脑上约需 ${seconds} 秒，占用 ${megabytes} MB 内存。`,
  build: "开始建表",
  building: "正在建表…",

  solution: "解法",
  play: "自己玩",
  first: "回到初始",
  back: "上一步",
  run: "播放",
  pause: "暂停",
  forward: "下一步",
  last: "跳到目标",
  step: "步骤",
  speed: "速度",
  slow: "慢速",
  steady: "中速",
  fast: "快速",
  slide: ({ tile, direction }) => `把 ${tile} 向${DIRECTIONS_ZH[direction]}移`,
  arrived: "已到达目标",
  stepOf: (step, steps) => `已走 ${step} 步，共 ${steps} 步`,
  solutions: (number) => (number === 1 ? "唯一的最短解法" : `${number} 种最短解法之一`),
  shortestSolution: "一种最短解法",
  shortSolution: "未必是最短的解法",
  solvedAlready: "初始局面已经是目标。",
  moves: "走法",
  blank: "空格的移动方向",
  tile: "方块的移动方向",
  numbers: "移动的方块",
  letters: "u 表示上，d 表示下，l 表示左，r 表示右。",

  yourBoard: "你的棋盘",
  played: "已走步数",
  best: "最少步数",
  distance: "难度（步数）",
  shuffled: "随机打乱",
  newPuzzle: "出一道题",
  undo: "撤销",
  hint: "提示",
  restart: "重来",
  howToPlay: "点击与空格同行或同列的方块，或使用方向键。",
  hopeless: "这道题无解，请另出一道。",
  noGame: "初始局面已经是目标，请先出一道题。",
  slid: (tile, moves) => `移动了 ${tile}，已走 ${moves} 步。`,
  hinted: (step, left, isShortest) =>
    `${zh.slide(step)}。离目标${isShortest ? "还有" : "最多还有"} ${left} 步。`,
  won: (moves) => `完成！用了 ${moves} 步。`,
  wonBest: (moves) => `完美！${moves} 步就是最优解。`,
  wonLonger: (moves, best) => `完成！用了 ${moves} 步，比最优解多 ${moves - best} 步。`,
};

/** The library's message for too few cells goes on to advise on files, which would puzzle a typist. */
function errorInEnglish({ error, cause }: Refusal): string {
  if (error.name !== "cellCount") return cause;
  return `${count(error.found, "cell")}, where the board has ${error.wanted}`;
}

function errorInChinese(error: BoardError): string {
  const lack = (tile: number) => (tile ? `缺少 ${tile}` : "缺少空格");
  switch (error.name) {
    case "cellCount":
      return `有 ${error.found} 格，应为 ${error.wanted} 格`;
    case "repeated":
      return `${error.tile ? `${error.tile} ` : "空格"}出现了两次，${lack(error.missing)}`;
    case "noTile":
      return `“${error.text}”不是这个尺寸的方块，${lack(error.missing)}`;
    case "noBoard":
      return "没有找到局面";
    case "rows":
      return "各行的格数不对";
    case "unknownShape":
      return "看不出是几行几列，请选择尺寸，或用 / 分行";
    case "tooLarge":
      return "局面太大，最多 64 格";
    case "tooManyBoards":
      return "局面太多，一道题只有初始和目标两个";
    case "other":
      return "请逐行写出方块，用 0 表示空格，例如 1 2 3/4 5 6/7 8 0";
  }
}

/** The words of the page's language. */
export let words = en;

export function setLanguage(tag: string): void {
  words = tag.startsWith("zh") ? zh : en;
}
