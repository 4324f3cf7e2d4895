export interface ToolDefinition {
  name: string;
  title?: string;
  description: string;
  inputSchema?: object;
  annotations?: object;
  execute(input: object, options: object): unknown;
}

export interface RegisteredTool extends Omit<ToolDefinition, "execute"> {
  window?: unknown;
}

/** What WebMCP offers to a caller of tools. */
export interface ModelContext {
  getTools(): Promise<RegisteredTool[]>;
  executeTool(tool: RegisteredTool, input?: object | string): Promise<string | null | undefined>;
}

/** Runs in the page: gives it `document.modelContext` where the browser has none. It can use nothing from outside itself. */
export function provideModelContext(): void {
  if ("modelContext" in document) return;
  const tools = new Map<string, ToolDefinition>();
  const events = new EventTarget();
  const copy = <Value>(value: Value): Value => value && JSON.parse(JSON.stringify(value));
  const refuse = (why: string): never => {
    throw new DOMException(why, "InvalidStateError");
  };
  const announce = (type: string, toolName?: string): void => {
    const event = Object.assign(new Event(type), { toolName });
    events.dispatchEvent(event);
    Reflect.get(events, `on${type}`)?.(event);
  };
  const changed = (): void => queueMicrotask(() => announce("toolchange"));
  const context = Object.assign(events, {
    async registerTool(tool: ToolDefinition, { signal }: { signal?: AbortSignal } = {}): Promise<void> {
      if (typeof tool.execute !== "function") throw new TypeError("A tool needs an execute function.");
      if (tools.has(tool.name)) refuse(`A tool named ${tool.name} is already registered.`);
      if (!/^[\w.-]{1,128}$/.test(tool.name ?? "") || !tool.description)
        refuse("A tool needs a valid name and a description.");
      signal?.throwIfAborted();
      tools.set(tool.name, {
        ...tool,
        inputSchema: copy(tool.inputSchema),
        execute: tool.execute.bind(tool),
      });
      signal?.addEventListener("abort", () => context.unregisterTool(tool.name));
      changed();
    },
    async getTools(): Promise<RegisteredTool[]> {
      return [...tools.values()].map(({ execute: _, ...tool }) => ({ title: "", ...tool, window, origin }));
    },
    async executeTool(
      { name }: RegisteredTool,
      input: object = {},
      { signal = new AbortController().signal } = {},
    ) {
      const tool = tools.get(name) ?? refuse(`No tool is named ${name}.`);
      announce("toolactivated", name);
      const requestUserInteraction = async (interact: () => unknown): Promise<unknown> => interact();
      return JSON.stringify(await tool.execute(copy(input), { signal, requestUserInteraction }));
    },
    // The rest, like `navigator.modelContext` and `requestUserInteraction`, is what earlier drafts had.
    unregisterTool(name: string): void {
      if (tools.delete(name)) changed();
    },
    provideContext({ tools: all = [] }: { tools?: ToolDefinition[] } = {}): void {
      tools.clear();
      for (const tool of all) void context.registerTool(tool);
    },
    clearContext: (): void => context.provideContext(),
  });
  for (const holder of [document, navigator]) {
    Object.defineProperty(holder, "modelContext", { value: context, configurable: true, writable: true });
  }
}
