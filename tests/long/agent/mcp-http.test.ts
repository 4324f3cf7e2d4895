import { mcpCases } from "../../agent/mcp-cases.js";

mcpCases("http");
