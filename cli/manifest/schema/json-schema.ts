import { z } from "zod";
import { chapterFile, flowFile } from "./chapter.js";
import { manualFile } from "./manual.js";

type Schema = z.core.JSONSchema.JSONSchema;

/** By path, the schema files that editors and `validate` read. */
export function schemaFiles(): Record<string, Schema> {
  const chapter = toJsonSchema(chapterFile);
  const { $schema, definitions, ...flow } = toJsonSchema(flowFile);
  return {
    "manifest/schema.json": { ...chapter, definitions: { ...(chapter.definitions as object), flow } },
    "manifest/manual.schema.json": toJsonSchema(manualFile),
  };
}

function toJsonSchema(shape: z.ZodType): Schema {
  return JSON.parse(JSON.stringify(z.toJSONSchema(shape, { target: "draft-7" })), (_key, value) => {
    const { anyOf, oneOf, ...rest } = value ?? {};
    if (rest.allOf?.length === 1 && Object.keys(value).length === 1) return rest.allOf[0];
    if (Array.isArray(oneOf)) return { ...rest, ...byAction(oneOf) };
    return Array.isArray(anyOf) ? { ...rest, ...byForm(anyOf) } : value;
  });
}

// A union reports the errors of all its members. These two choose the member first, so that one mistake is one error.

function byAction(steps: Schema[]): Schema {
  const actionName = (step: Schema) => String(step.$ref).replace(/^#\/definitions\/|Step$/g, "");
  const description = "What the step does, as in { action: click, testid: save }.";
  return {
    type: "object",
    required: ["action"],
    properties: { action: { description, enum: steps.map(actionName) } },
    allOf: steps.map((step) =>
      branch(
        { type: "object", required: ["action"], properties: { action: { const: actionName(step) } } },
        step,
      ),
    ),
  };
}

/** The first member takes whatever does not look like one of the others. */
function byForm([usual, ...others]: Schema[]): Schema {
  return others.reduce(
    (otherwise, member) => ({ ...branch(looksLike(member), member), else: otherwise }),
    usual ?? {},
  );
}

function looksLike({ type, required, const: constant }: Schema): Schema {
  if (constant !== undefined) return { const: constant };
  return required ? { type, anyOf: required.map((key) => ({ required: [key] })) } : { type };
}

function branch(condition: Schema, consequence: Schema): Schema {
  // biome-ignore lint/suspicious/noThenProperty: `then` is JSON Schema's own keyword.
  return { if: condition, then: consequence };
}
