export const extractionApi = {};
